package export

import (
	"bytes"
	"encoding/csv"

	"github.com/disclosure/disclosure/internal/plain"
)

// encoder turns rows into CSV.
type encoder struct {
	exact bool
	text  bytes.Buffer
	csv   *csv.Writer
}

// encode returns rows as CSV, which is valid until the next call. It may change their cells.
func (e *encoder) encode(rows ...[]string) []byte {
	if e.csv == nil {
		e.csv = csv.NewWriter(&e.text)
	}
	for _, row := range rows {
		for i := 0; i < len(row) && !e.exact; i++ {
			row[i] = plain.Cell(row[i])
		}
	}
	e.text.Reset()
	_ = e.csv.WriteAll(rows) // into memory
	return e.text.Bytes()
}
