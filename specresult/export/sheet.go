package export

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/gob"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
)

// Sheet gathers the rows of a table, to write some or all of them later and in
// any order: that of a ranking, say. It keeps no result, only its rows,
// compressed to about a tenth. It screens nothing: the ranking or [Stream] that chooses
// the places does. It is not safe for concurrent use.
type Sheet struct {
	layout  layout
	encoder encoder

	packed  bytes.Buffer
	packer  *flate.Writer
	records *gob.Encoder // of stored, through packer into packed

	metrics     []int32    // for each result, its place in metricLists
	metricLists [][]string // the distinct lists of metric columns
	listPlaces  map[string]int32
}

// stored is one result in a Sheet.
type stored struct {
	Rows   []byte   // as CSV, without the metrics
	Values []string // of its metric columns
}

// NewSheet returns an empty Sheet. It fails if the options name no table.
func NewSheet(o Options) (*Sheet, error) {
	layout, ok := layoutOf(o.Table)
	if !ok {
		return nil, fmt.Errorf("there is no table named %q", o.Table)
	}
	s := &Sheet{layout: layout, encoder: encoder{exact: o.Exact}, listPlaces: map[string]int32{}}
	s.packer, _ = flate.NewWriter(&s.packed, flate.BestSpeed) // only a wrong level fails
	s.records = gob.NewEncoder(s.packer)
	return s, nil
}

// Add gathers the rows of a result. Its place is the number of results before it, so
// the places of a ranking fit only if the Sheet is given every result that the ranking reads.
func (s *Sheet) Add(result specresult.Result) {
	names, values := s.layout.metrics(result.Common())
	key := strings.Join(names, "\x00")
	place, seen := s.listPlaces[key]
	if !seen {
		place = int32(len(s.metricLists))
		s.listPlaces[key], s.metricLists = place, append(s.metricLists, names)
	}
	s.metrics = append(s.metrics, place)
	var rows [][]string
	for _, cells := range s.layout.rows(result) {
		rows = append(rows, append(identify(result.Common()), cells...))
	}
	_ = s.records.Encode(stored{s.encoder.encode(rows...), values}) // bytes and strings always encode into memory
}

// leastWindow is the fewest results that Write unpacks at once.
const leastWindow = 20_000

// Write writes the header, and the rows of the results at these places, in this
// order. With no places it writes only the header.
func (s *Sheet) Write(w io.Writer, places []int) error {
	var metrics []string
	columns := map[string]int{}
	for _, place := range places {
		if place < 0 || place >= len(s.metrics) {
			return fmt.Errorf("the sheet has no result at place %d", place)
		}
		for _, name := range s.metricLists[s.metrics[place]] {
			if _, seen := columns[name]; !seen {
				columns[name], metrics = len(metrics), append(metrics, name)
			}
		}
	}
	out := bufio.NewWriter(w)
	_, _ = out.Write(s.encoder.encode(append(s.layout.header(), metrics...))) // out keeps its first error
	// Each window costs a pass over all the rows, so there are at most a dozen.
	for window := range slices.Chunk(places, max(leastWindow, len(places)/12+1)) {
		unpacked, err := s.unpack(window)
		if err != nil {
			return err
		}
		for _, place := range window {
			row := unpacked[place]
			if len(metrics) == 0 {
				_, _ = out.Write(row.Rows)
				continue
			}
			// The empty cell in front joins the metrics to the row.
			cells := make([]string, 1+len(metrics))
			for i, name := range s.metricLists[s.metrics[place]] {
				cells[1+columns[name]] = row.Values[i]
			}
			_, _ = out.Write(bytes.TrimSuffix(row.Rows, []byte("\n")))
			_, _ = out.Write(s.encoder.encode(cells))
		}
	}
	if err := out.Flush(); err != nil {
		return fmt.Errorf("writing CSV: %w", err)
	}
	return nil
}

// unpack returns the results at some places.
func (s *Sheet) unpack(places []int) (map[int]*stored, error) {
	wanted := make(map[int]*stored, len(places))
	for _, place := range places {
		wanted[place] = new(stored)
	}
	_ = s.packer.Flush() // into memory
	records := gob.NewDecoder(flate.NewReader(bytes.NewReader(s.packed.Bytes())))
	var unwanted stored
	for place := range slices.Max(places) + 1 {
		into := wanted[place]
		if into == nil {
			into = &unwanted
		}
		if err := records.Decode(into); err != nil {
			return nil, fmt.Errorf("unpacking the sheet: %w", err)
		}
	}
	return wanted, nil
}
