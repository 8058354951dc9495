// Package jbb2005 reads SPECjbb2005 results: the text report, also at the end of
// a .results log, the HTML report, and the .raw file.
//
// A run measures its throughput with one warehouse after another. The score, in
// business operations a second, is the mean of the points from N to 2N warehouses,
// where N is the expected peak. A .raw file prints neither a score nor a verdict,
// so its score is computed from its points: see [Result.RecomputedBOPS].
package jbb2005
