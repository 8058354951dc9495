// Package form reads a benchmark's report from a declaration of it.
//
// A [Report] names the title, the head and the sections of a report. A [Field]
// says where one labelled value goes, and a [Table] what its columns are called.
// The one declaration reads HTML, fixed-width text, text that was pasted from a
// browser, and a raw file of "name=value" lines. It keeps each value in the
// [specresult.Source] with its position, notes what it cannot type, holds the
// input to its [specresult.Limits], and refuses a report that is cut short.
//
// For what a declaration cannot say, a section's Read gets its rows and a [Reader].
// [Tally] helps to write the rules.
package form

import "github.com/disclosure/disclosure/internal/layout"

// Span is a piece of one line: its Text, Line and Column. Its methods Slice,
// From and CutLabel return a part of it that still knows its place.
type Span = layout.Span

// Cell is a cell of a table, or a line outside any: a Span, and More lines.
type Cell = layout.Cell

// Row is a row of Cells, the same in every rendering. Its method First returns
// its first Span, Whole all of it as one, Words each word, and Text a string.
// Its memory is reused once the report is read, so a result keeps texts and no rows.
type Row = layout.Row
