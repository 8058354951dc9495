package narrative

import (
	"html"
	"slices"
	"sort"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/html"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// document is a write-up with its HTML turned into Markdown, so that one reader serves every rendering.
type document struct {
	source, text string
	pieces       []piece
	lineStarts   []int // in the source
}

// piece is a stretch of the text that the source has byte for byte.
type piece struct{ from, to, source int }

// span is a range of a document's text.
type span struct{ from, to int }

var (
	// wholePage tells a page from Markdown that holds some HTML, or that quotes a page in a code block.
	wholePage = plain.Pattern("^[^`]*(?i:<(?:!doctype html|html|body)[ >])|^\\s*<(?:div|p|h1|article)[ >][^#`]*$")
	htmlTable = plain.Pattern(`(?is)<table[\s>].*?(?:</table>|$)`)
	entity    = plain.Pattern(`&#?\w+;`)
	// invisible turns what only lays out HTML source into spaces of the same length.
	invisible   = strings.NewReplacer("\n", " ", "\t", " ", "|", "/")
	fixedSpaces = strings.NewReplacer("\u00a0", " ", "\u2009", " ", "\u202f", " ")
)

func isPage(source string) bool { return wholePage().MatchString(source[:min(len(source), 8<<10)]) }

func newDocument(source string) *document {
	w := writer{document: &document{source: source}}
	offset := 0
	for line := range strings.Lines(source) {
		w.lineStarts = append(w.lineStarts, offset)
		offset += len(line)
	}
	regions := [][]int{{0, len(source)}}
	if !isPage(source) {
		regions = htmlTable().FindAllStringIndex(source, -1)
	}
	offset = 0
	for _, r := range regions {
		w.keep(source[offset:r[0]], offset)
		w.page(r[0], r[1])
		offset = r[1]
	}
	w.keep(source[offset:], offset)
	w.text = w.out.String()
	return w.document
}

// writer makes the text of a document.
type writer struct {
	*document
	out          strings.Builder
	lists        int // how many are open
	cell         int // where the open cell of a table starts, or 0
	hidden, code bool
}

func (w *writer) keep(s string, source int) {
	w.pieces = append(w.pieces, piece{w.out.Len(), w.out.Len() + len(s), source})
	w.out.WriteString(s)
}

func (w *writer) page(from, to int) {
	in := parse.NewInputString(w.source[from:to])
	for lex := lexer.NewLexer(in); ; {
		switch token, data := lex.Next(); token {
		case lexer.ErrorToken:
			return
		case lexer.StartTagToken, lexer.EndTagToken:
			w.out.WriteString(w.markdown(strings.ToLower(string(lex.Text())), token == lexer.StartTagToken))
		case lexer.TextToken:
			if end := from + in.Offset(); !w.hidden {
				w.words(end-len(data), end)
			}
		}
	}
}

func (w *writer) words(from, to int) {
	s := w.source[from:to]
	if !w.code {
		s = invisible.Replace(s)
	}
	offset := 0
	for _, at := range entity().FindAllStringIndex(s, -1) {
		w.keep(s[offset:at[0]], from+offset)
		w.out.WriteString(fixedSpaces.Replace(html.UnescapeString(s[at[0]:at[1]])))
		offset = at[1]
	}
	w.keep(s[offset:], from+offset)
}

// markdown returns what stands for a tag.
func (w *writer) markdown(tag string, opens bool) string {
	const longestCell = 200 // a longer one lays out the page
	switch tag {
	case "script", "style", "title":
		w.hidden = opens
	case "pre":
		w.code = opens
		return "\n```\n"
	case "ul", "ol":
		if w.lists = max(w.lists-1, 0); opens {
			w.lists = min(w.lists+2, deepest)
		}
		return "\n"
	case "li":
		if opens {
			return "\n" + strings.Repeat("  ", max(w.lists-1, 0)) + "- "
		}
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if opens {
			return "\n" + strings.Repeat("#", int(tag[1]-'0')) + " "
		}
		return "\n"
	case "td", "th":
		if opens {
			w.cell = w.out.Len() + 1
			return " | "
		}
	case "table", "tr":
		end := "\n"
		if w.cell > 0 {
			w.cell, end = 0, " |\n"
		}
		if tag == "table" {
			end += tableEdge + "\n"
		}
		return end
	case "p", "br", "div", "dt", "dd", "section", "blockquote", "figcaption":
		inCell := w.cell > 0 && w.out.Len()-w.cell < longestCell
		if written := w.out.String(); inCell || strings.HasSuffix(written, "- ") {
			return " "
		}
		return "\n"
	case "sup": // an exponent or the mark of a footnote
		if opens {
			return "^"
		}
	}
	return ""
}

// markup holds no words of the text: an address, a tag, emphasis, an escape, a trade mark.
const markup = `https?://[^\s)>|]*|\]\([^()\s]*\)|</?[a-zA-Z][^<>\n]{0,200}>|&nbsp;|\((?i:r|tm)\)|\*\*+|\b__?|__?\b|[®™\\` + "`]"

var anyMarkup = plain.Pattern(markup)

// clean returns the words of a span, without markup.
func (d *document) clean(s span) string {
	return strings.Trim(plain.Squeeze(anyMarkup().ReplaceAllString(d.text[s.from:s.to], "")), " *#[")
}

func (d *document) trim(s span) span {
	text := strings.TrimLeft(d.text[s.from:s.to], " \t\n")
	from := s.to - len(text)
	return span{from, from + len(strings.TrimRight(text, " \t\n"))}
}

// field quotes as much of a span as the source has in one piece, on the line of the byte at an offset.
func (d *document) field(key string, s span, at int) specresult.Field {
	p := d.pieces[min(sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].to > at }), len(d.pieces)-1)]
	locate := func(offset int) int { return p.source + min(max(offset, p.from), p.to) - p.from }
	line, _ := slices.BinarySearch(d.lineStarts, locate(at)+1)
	from := max(locate(s.from), d.lineStarts[line-1])
	text, _, _ := strings.Cut(d.source[from:max(from, locate(s.to))], "\n")
	from += len(text) - len(strings.TrimLeft(text, " \t"))
	return specresult.Field{Key: key, Text: plain.Squeeze(text), Position: specresult.Position{Line: line, Column: from - d.lineStarts[line-1] + 1}}
}
