// Package disclosure reads SPEC benchmark results into typed values that can be
// checked, compared and reused.
//
// [Parse] and [ParseFile] read one result, and [Load] any number. The format is
// detected from the content: SPECjbb2015, SPECjbb2005, SPECpower_ssj2008, SPECjvm2008,
// SPEC CPU, SPEChpc, SPEC OMP2012, SPECstorage 2020, SPEC SFS 2014 and SPECweb99 in the forms
// that people hold them, spec.org's tables of any benchmark, tables of your own runs,
// free-form write-ups, and this library's own JSON. [specresult.Collect] gathers a load into a slice.
//
//	result, err := disclosure.ParseFile("report.html")
//	if err != nil {
//		return err
//	}
//	fmt.Println(result.Common())
//	for _, f := range result.Validate().With(specresult.Fail, specresult.Warn) {
//		fmt.Println(f)
//	}
//
// Every result has a [specresult.Report], which is what all benchmarks share.
// For the rest, assert its concrete type: [*jbb.Result], [*jbb2005.Result],
// [*jvm2008.Result], [*ssj.Result], [*speccpu.Result], [*storage.Result], [*web.Result],
// [*table.Result] or [*narrative.Result].
//
// An error is a [*specresult.Error] with the path and the position, and wraps a
// kind such as [specresult.ErrMalformed]. A [Parser] takes your own formats, encoding and limits.
//
// The other packages work on what was read, and the examples here show each at its job:
//
//   - specresult compares two results, and specresult/runs tells a regression
//     from noise in two sets of runs, a study or a history.
//   - specresult/host reads a Linux machine, and jbb/fit fits a published
//     configuration to it.
//   - specresult/rank, specresult/export and specresult/capacity rank, export and
//     size with many results. specresult/peers places a result among them, and
//     specresult/chart draws.
//   - specresult/form declares a format of your own.
//   - hw and tuning read hardware and tuning from any string, and carry old
//     tuning over to current JDKs and kernels.
//
// SPEC and its benchmarks' names are trademarks of the Standard Performance
// Evaluation Corporation, with which this library is not affiliated.
package disclosure
