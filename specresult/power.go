package specresult

// PowerMetered is a [Result] that may have measured its power at set shares of
// its full throughput, as SPECpower_ssj2008 does.
type PowerMetered interface {
	Result
	// PowerLevels returns the levels that state their watts, by rising load.
	PowerLevels() []PowerLevel
}

// PowerLevel is the power of the whole system under test at one load.
type PowerLevel struct {
	// TargetLoad is in percent of full throughput. It is 0 for active idle.
	TargetLoad int
	// Ops is the throughput that was reached, in ssj_ops. It may be absent.
	Ops   Number
	Watts Number
}

func powerLevels(r Result) []PowerLevel {
	if r, ok := r.(PowerMetered); ok {
		return r.PowerLevels()
	}
	return nil
}
