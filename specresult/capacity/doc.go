// Package capacity estimates power from SPECpower_ssj2008 results, and sizes a
// fleet for a load.
//
// [NewModel] makes a power model of one SPECpower report or table row. An [Index]
// lends such models to results of other benchmarks, by processor and chip count.
// [Size] says how many of each server carry a load, and at what power.
//
// Every figure is an [Estimate], which names the results behind it. A result that
// [specresult.Screen] leaves out is never used.
package capacity
