package plain

// Option returns the struct of options that a variadic call was given: the last, or a zero one.
func Option[T any](options []T) (last T) {
	if len(options) > 0 {
		last = options[len(options)-1]
	}
	return last
}
