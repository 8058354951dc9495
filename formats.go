package disclosure

import (
	"github.com/disclosure/disclosure/internal/refuse"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/jbb2005"
	"github.com/disclosure/disclosure/jbb/jvm2008"
	"github.com/disclosure/disclosure/jbb/ssj"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
	"github.com/disclosure/disclosure/specresult/speccpu"
	"github.com/disclosure/disclosure/specresult/table"
	"github.com/disclosure/disclosure/storage"
	"github.com/disclosure/disclosure/web"
)

// Formats returns the built-in formats, in a fresh slice. To add your own,
// give a [Parser] a list that holds yours and these.
func Formats() []specresult.Format {
	return []specresult.Format{
		table.Format(), // first, since a table's cells name every benchmark
		ssj.Format(),
		jbb.Format(),
		jbb2005.Format(),
		storage.Format(),
		web.Format(),
		speccpu.Format(),
		jvm2008.Format(),
		refuse.Format(),
		table.RunsFormat(),
		narrative.Format(),
	}
}
