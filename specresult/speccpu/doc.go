// Package speccpu reads the results of the suites that share SPEC CPU's tools: CPU2006,
// CPU2017, CPU2026, OMP2012 and SPEChpc 2021. It reads a report as text, CSV or HTML,
// a raw (.rsf) file, and results tables on their own.
//
// A [Result] has the metrics [Base] and [Peak], and every run of every
// [Benchmark], with the flags that it was compiled with. Each benchmark's ratio
// is a subscore, so two results compare benchmark by benchmark. The flags are
// also settings of the system, in the layer "compiler", so they show in a diff.
//
// A metric has a figure only if the whole suite has ratios. Some releases of
// SPEC's tools print the mean of whatever ran: see [Details.PartialMeans].
package speccpu
