package table

import (
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// listingLinks finds what spec.org's listing page prints under a system's name:
// "Dec 6, 2018 | HTML | Text".
var listingLinks = regexp.MustCompile(`([A-Z][a-z]{2} \d{1,2}, \d{4})\s*\|\s*HTML\b[\s|A-Za-z]*$`)

// refuseSummary is for a table with no benchmark column, in which such a row looks like any other.
func (r *row) refuseSummary() {
	if name := r.result.Vendor + r.result.Model; r.header.at[fBenchmark] < 0 && name != "" && derived().MatchString(name) {
		r.err = r.in.Errorf(r.position(-1), "%w: the row %s is no result", specresult.ErrMalformed, plain.Quote(name))
	}
}

// readListing reads the two cells of spec.org's listing page that hold a line
// each for several things. Where a spreadsheet has joined the lines, nothing
// shows where the first ends, so all of it counts as the first.
func (r *row) readListing() {
	if cell := r.raw(fVendorAndSponsor); cell != "" {
		vendor, sponsor, _ := strings.Cut(cell, "\n")
		r.result.Vendor, r.result.Test.Sponsor = oneLine(vendor), oneLine(sponsor)
	}
	cell := r.raw(fModelAndEnclosure)
	if cell == "" {
		return
	}
	if found := listingLinks.FindStringSubmatch(cell); found != nil {
		cell = strings.TrimSuffix(cell, found[0])
		r.result.Dates.Published, _ = specresult.ParseDate(found[1]) // absent if it is no date
	}
	model, _, _ := strings.Cut(cell, "\n")
	r.result.Model = oneLine(model)
}
