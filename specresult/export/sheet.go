package export

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/pool"
)

// Sheet gathers the rows of a table, to write some or all of them later and in
// any order: that of a ranking, say. It keeps no result, only its rows,
// compressed to about a tenth. It screens nothing: the ranking or [Stream] that chooses
// the places does. It is not safe for concurrent use.
type Sheet struct {
	layout layout
	exact  bool
	// packed has, for each result, a row of its identity and its metrics, and then its rows.
	packed  bytes.Buffer
	packer  *flate.Writer
	metrics pool.Of[string] // the names of a result's metric columns, packed
	lists   []int32         // for each result, its number in metrics
}

// What ends each part of the packed text. UTF-8 has none of these bytes.
const endCell, endRow, endResult = "\xff", "\xfe", "\xfd"

func pack(cells []string) string {
	text := make([]byte, 0, 512)
	for _, cell := range cells {
		if !utf8.ValidString(cell) {
			cell = strings.ToValidUTF8(cell, "\uFFFD")
		}
		text = append(append(text, cell...), endCell...)
	}
	return string(text)
}

func split(text, end string) []string {
	parts := strings.Split(text, end)
	return parts[:len(parts)-1]
}

// NewSheet returns an empty Sheet. It fails if the options name no table.
func NewSheet(o Options) (*Sheet, error) {
	layout, ok := layoutOf(o.Table)
	if !ok {
		return nil, fmt.Errorf("there is no table named %q", o.Table)
	}
	s := &Sheet{layout: layout, exact: o.Exact}
	s.packer, _ = flate.NewWriter(&s.packed, flate.BestSpeed) // only a wrong level fails
	return s, nil
}

// Add gathers the rows of a result. Its place is the number of results before it, so
// the places of a ranking fit only if the Sheet is given every result that the ranking reads.
func (s *Sheet) Add(result specresult.Result) {
	names, values := s.layout.metrics(result.Common())
	s.lists = append(s.lists, s.metrics.Number(pack(names)))
	fmt.Fprint(s.packer, pack(append(identify(result.Common()), values...)), endRow)
	for _, cells := range s.layout.rows(result) {
		fmt.Fprint(s.packer, pack(cells), endRow)
	}
	fmt.Fprint(s.packer, endResult)
}

// leastWindow is the fewest results that Write unpacks at once.
const leastWindow = 20_000

// Write writes the header, and the rows of the results at these places, in this
// order. With no places it writes only the header.
//
// The verdicts, by place, are those of a ranking. With them, a count that is in doubt
// is an empty cell, and a last column "remark" gives each doubt and waiver.
func (s *Sheet) Write(w io.Writer, places []int, verdicts ...map[int]specresult.Verdict) error {
	judged, header, remarks := plain.Option(verdicts), s.layout.header(), map[int]string{}
	columns := map[string]int{} // of the metrics
	for _, place := range places {
		if place < 0 || place >= len(s.lists) {
			return fmt.Errorf("the sheet has no result at place %d", place)
		}
		for _, name := range s.metricsOf(place) {
			if columns[name] == 0 {
				columns[name], header = len(header), append(header, name)
			}
		}
		if remark := s.remark(judged[place]); remark != "" {
			remarks[place] = remark
		}
	}
	if len(remarks) > 0 {
		header = append(header, "remark")
	}
	out, row := csv.NewWriter(w), slices.Clone(header)
	s.writeRow(out, row)
	// Each window costs a pass over all the rows, so there are at most a dozen.
	for window := range slices.Chunk(places, max(leastWindow, len(places)/12+1)) {
		unpacked := s.unpack(window)
		for _, place := range window {
			rows, v := split(unpacked[place], endRow), judged[place]
			own, names := split(rows[0], endCell), s.metricsOf(place)
			if v.Objection != "" {
				rows, names = make([]string, min(len(rows), 2)), nil // one row, with no figure
			}
			for _, cells := range rows[1:] {
				clear(row)
				row[len(row)-1] = remarks[place]
				copy(row, own[:len(identity)])
				copy(row[len(identity):], split(cells, endCell))
				for i, name := range names {
					row[columns[name]] = own[len(identity)+i]
				}
				s.dropDoubts(row[len(identity):], v.Doubts)
				s.writeRow(out, row)
			}
		}
	}
	if out.Flush(); out.Error() != nil {
		return fmt.Errorf("writing CSV: %w", out.Error())
	}
	return nil
}

func (s *Sheet) metricsOf(place int) []string { return split(s.metrics.All[s.lists[place]], endCell) }

func (s *Sheet) writeRow(out *csv.Writer, row []string) {
	for i := 0; i < len(row) && !s.exact; i++ {
		row[i] = plain.Cell(row[i])
	}
	_ = out.Write(row) // out keeps its first error
}

func (s *Sheet) remark(v specresult.Verdict) string {
	if v.Objection != "" {
		return "left out, since " + v.Reason
	}
	var parts []string
	if v.Waived != "" {
		parts = append(parts, "let in, although "+v.Waived)
	}
	if v.Doubt != "" && slices.Contains(s.layout.columns, "cores") {
		parts = append(parts, "counts are left out, since "+v.Doubt)
	}
	return strings.Join(parts, ". ")
}

var countColumns = map[string]specresult.Counts{
	"chips": specresult.CountChips, "cores": specresult.CountCores, "threads": specresult.CountThreads, "memory_gib": specresult.CountMemory,
}

func (s *Sheet) dropDoubts(cells []string, doubts specresult.Counts) {
	for i, name := range s.layout.columns {
		if doubts != 0 && doubts&countColumns[name] != 0 {
			cells[i] = ""
		}
	}
}

// unpack returns the packed text of the results at some places.
func (s *Sheet) unpack(places []int) map[int]string {
	wanted := make(map[int]string, len(places))
	for _, place := range places {
		wanted[place] = ""
	}
	_ = s.packer.Flush() // into memory, from which reading cannot fail either
	results := bufio.NewReader(flate.NewReader(bytes.NewReader(s.packed.Bytes())))
	for place := range slices.Max(places) + 1 {
		text, _ := results.ReadString(endResult[0])
		if _, ok := wanted[place]; ok {
			wanted[place] = text
		}
	}
	return wanted
}
