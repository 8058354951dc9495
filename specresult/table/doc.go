// Package table reads tables of results: the CSV files that spec.org's result search
// exports, for any benchmark and any choice of columns, and tables of your own runs.
//
// Each row is a [Result], with the benchmark, variant, metric names and identifier of the
// full report that it stands for, so the two can be compared and duplicates found. A row
// cannot show a mark, so its validity is unknown; a score of 0 is absent.
//
// Columns are found by name, in any order, case and punctuation. A spreadsheet may have
// saved the file again. A row that is damaged, or whose score could be read in two ways,
// yields an error with its line, and the other rows still load. A file that is cut inside
// its last cell cannot be told from one with no final newline.
//
// Counts and memory are for all nodes. A SPECpower row lists the parts of one node, so its
// system is one node with a Count. Any other row has the whole as its one system. Memory
// with no unit has the one that its benchmark's exports use, or else is absent.
//
// spec.org's SPECpower listing page has the vendor above the sponsor in one cell, and the
// model above the enclosure in another. Where a spreadsheet has joined those lines, nothing
// shows where the first ends, and all of the text is the Vendor or the Model.
package table
