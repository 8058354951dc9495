package specresult

// Suite is a [Result] whose score is a mean over several benchmarks.
type Suite interface {
	Result
	// Members returns each benchmark that was attempted, in the document's order.
	Members() []Member
}

// Member is one benchmark of a [Suite].
type Member struct {
	// Metric is the figure that counts, under the name of its subscore.
	// It has no Value if the benchmark failed.
	Metric
	// Samples are the figures of the iterations that succeeded.
	Samples []Number
	// Failure says why there is no figure, such as "run-time error".
	Failure string
}

// Parameterized is a [Result] whose benchmark was itself given settings that
// change the score, such as a number of copies or ranks.
type Parameterized interface {
	Result
	// Parameters returns those that the document states.
	Parameters() []Parameter
}

// Parameter is a setting of the benchmark, such as "copies".
type Parameter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
