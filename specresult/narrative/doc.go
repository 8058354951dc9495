// Package narrative reads free-form write-ups of tests: blog posts, READMEs,
// mails and the text of slides, with the output of tools that they quote.
//
// A text says a number clearly, but seldom whose number it is. So [Parse] quotes
// every figure that has a unit as a [Measurement], and types little else:
//
//   - A machine and its software come from the one block that describes one: labelled
//     lines, a list or a table under a heading such as "Configuration", or the output of lscpu.
//   - A rate is a metric only if its own sentence names that machine as the one that achieved it.
//   - Totals stand only beside such a metric, or if the block counts the machines.
//
// [Result.WithMetric] makes any measurement the metric. [Result.Validate] checks
// the text against itself: a rate in two units, a percentage against its two figures.
//
// A write-up follows no run rules. Its validity is unknown, and it is never
// comparable with a SPEC result.
package narrative
