package plain

// Filter returns the items that keep passes, in a new slice, or nil if there are none.
func Filter[S ~[]T, T any](all S, keep func(T) bool) (kept S) {
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
