// Package rank works on many results: it filters, groups, ranks and summarises them.
//
// [Stream] answers a [Query] in one pass over what a load yields, and [By] does so for a
// slice. Both start from [specresult.Screen]. A [Ranking] holds each benchmark, category
// and workload apart, and says what it left out. An entry is always one run: the best
// figures of two runs are never merged.
//
// [Tabulate] summarises groups under keys of any type, [Growth] gives a yearly rate,
// [EffectOf] estimates what a setting does among like machines, and [SharedSettings]
// finds the tuning that results have in common.
package rank
