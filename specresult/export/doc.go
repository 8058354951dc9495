// Package export writes results for use elsewhere: as CSV, and as citations.
//
// [Stream] writes one [Table] in UTF-8, with a header, and screens the runs first.
// [Results], [Curves] and [Settings] do so from a slice, and a [Sheet] in any order.
// The tables start with the same columns, which say what result a row belongs to
// and whether it is valid. Figures keep their printed digits, and what a document
// does not state is an empty cell. So is a count that the screen doubts, so that nobody
// divides by it. Two more columns come at the end where a run needs them: "estimated",
// and "remark", which says what was left out or waived, and why.
//
// The tables are safe to open in a spreadsheet. Text that could be taken for a
// formula, such as a JVM flag, gets an apostrophe in front, and control
// characters are escaped. [Options.Exact] writes the text as it was, for programs.
//
// [Cite] gives what SPEC's fair-use rule asks to stand beside a published figure.
package export
