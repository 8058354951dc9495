// Package runs judges your own runs of any benchmark.
//
//   - [Compare] tells a regression from noise, in two sets of repeated runs.
//   - [NewStudy] sets any number of configurations against a baseline.
//   - [NewHistory] finds when the figures of dated runs changed.
//
// Each uses only the runs that [specresult.Screen] admits, and names the others.
// Each takes the same [Options], and writes its answer in any [Format].
//
//	c, err := runs.Compare(before, after, runs.Options{Tolerance: runs.Percent(1)})
//	if err != nil {
//		return err // the sets may not be compared
//	}
//	fmt.Println(c)
//	if !c.Verdict.OK() {
//		os.Exit(1)
//	}
//
// The tests assume that runs are independent: alternate the configurations, so
// that a drift in the machine falls on all of them. Choose the number of runs
// beforehand, since adding runs until a verdict appears makes a false one more likely.
package runs
