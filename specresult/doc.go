// Package specresult is the model that all benchmarks share. It knows none of them.
//
// A [Result] has a [Report]: the benchmark, its metrics, the systems and their
// tuning, and the [Source], which keeps each field as it was printed, with its
// position. Three ideas run through it:
//
//   - Printed precision is data. A [Number] keeps its digits, and stands for the
//     [Interval] that rounds to it. A [Date] may be only a month.
//   - Unknown is not zero. What a document does not state is absent, and a rule
//     that lacks its data skips.
//   - [Validity] is what the document says. What this library finds comes from
//     Validate, as [Findings].
//
// A [Rule] is a value. [Check] runs any selection of them, your own included.
// [Screen] says which results are one run, and which runs an analysis may use.
// [Compare] gives the ratios of two results that may be compared, and [Diff] what
// differs between any two. A result may offer more as a [LoadCurver], a [Subscorer],
// a [Stepper], a [Fingerprinter] or a [PowerMetered].
//
// A [Format] teaches a parser a new kind of document. Its result type embeds
// Report, and keeps its own fields under the JSON key "details"; then
// [encoding/json.Marshal] writes the stored form, and the parser reads it back.
package specresult
