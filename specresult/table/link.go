package table

import (
	"path"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

const (
	// site is what the links of a table are relative to.
	site    = "https://www.spec.org"
	oldSite = "http://www.spec.org"
)

// link also finds a row that has gained a cell: where links may run
// together, the number of cells does not show it.
func (r *row) link(i int) {
	cell := r.rec.Text(i)
	switch address := firstAddress(cell); {
	case cell == "":
	case address == "" && parseMonth(cell).date.Known():
		r.fail(i, specresult.ErrMalformed, "it holds a date, so the row has gained a cell")
	case cutShort(cell, address):
		r.fail(i, specresult.ErrMalformed, "the link %s is cut short", plain.Quote(cell))
	case address == "":
		r.untyped(i, "a link")
	case r.URL == "":
		r.URL, r.ID = absolute(address), identifier(address)
	}
}

// isAddress reports whether s starts with a web address or a path on the site.
// No other scheme may become a result's URL.
func isAddress(s string) bool {
	isPath := len(s) > 1 && s[0] == '/' && s[1] != '/'
	return isPath || plain.HasPrefixFold(s, "http://") || plain.HasPrefixFold(s, "https://")
}

var endsAddress = [256]bool{' ': true, '\t': true, '\n': true, '"': true, '\'': true, '<': true, '>': true}

// firstAddress returns the first address in a cell, which holds an address,
// HTML anchors, or both run together. It returns "" if there is none.
func firstAddress(cell string) string {
	if plain.HasPrefixFold(cell, "<a ") {
		_, cell, _ = strings.Cut(cell, "=")
		cell = strings.TrimLeft(cell, `"' `)
	}
	if !isAddress(cell) {
		return ""
	}
	for i := range len(cell) {
		if endsAddress[cell[i]] {
			return cell[:i]
		}
	}
	return cell
}

// absolute returns an address in one spelling, whichever table it came from.
func absolute(address string) string {
	if address[0] == '/' {
		return site + address
	}
	if rest, ok := strings.CutPrefix(address, oldSite+"/"); ok {
		return site + "/" + rest
	}
	return address
}

// cutShort reports whether a link cell ends before its address or anchor does.
func cutShort(cell, address string) bool {
	if strings.HasSuffix(cell, "</A>") {
		return false // as nearly all do
	}
	if strings.Contains(cell, "<") {
		cell = strings.ToLower(cell)
		inAnchor := strings.LastIndex(cell, "<a") > strings.LastIndex(cell, "</a>")
		inTag := strings.LastIndex(cell, "<") > strings.LastIndex(cell, ">")
		return inAnchor || inTag
	}
	if isStartOf(cell, site+"/") || isStartOf(cell, oldSite+"/") {
		return true
	}
	onSite := strings.HasPrefix(address, site) || strings.HasPrefix(address, oldSite)
	if !onSite && !strings.Contains(address, "/results/") {
		return false // nothing is known of its shape
	}
	extension := path.Ext(address)
	return extension != ".html" && isStartOf(extension, ".html")
}

func isStartOf(part, whole string) bool { return strings.HasPrefix(whole, part) }

// identifier returns SPEC's identifier of the result at an address. The oldest
// results have only a number that starts again in each folder, so theirs is
// the path: "cpu95/res9512/p017".
func identifier(address string) string {
	slash := strings.LastIndexByte(address, '/')
	name, _, _ := strings.Cut(address[slash+1:], ".")
	if id := datedName(name); id != "" {
		return id
	}
	benchmark, folder, ok := strings.Cut(address[:slash], "/results/")
	if !ok || name == "" {
		return ""
	}
	return benchmark[strings.LastIndexByte(benchmark, '/')+1:] + "/" + folder + "/" + name
}

// datedName returns name up to the end of its "-YYYYMMDD-NNNNN" or
// "-YYMMDD-NNNNN", or "". Some names go on, as with "-perf".
func datedName(name string) string {
	_, rest, _ := strings.Cut(name, "-")
	date, rest, _ := strings.Cut(rest, "-")
	number, _, _ := strings.Cut(rest, "-")
	if len(date) < len("YYMMDD") || !plain.AllDigits(date) || !plain.AllDigits(number) {
		return ""
	}
	return name[:len(name)-len(rest)+len(number)]
}
