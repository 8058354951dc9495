package form

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
)

// Heading is a row that may start a section.
type Heading struct {
	Rows []Row // the row, and all below it
	// Text is the row's one text, without a colon. It is empty if the row cannot
	// be a plain heading: it has several texts or a bullet, or lacks the mark of one.
	Text string
	// Above are the sections that stand above it, without the rows of the last.
	Above []Part
}

// Under returns the title of the open section, or "" in the head.
func (h Heading) Under() string {
	if len(h.Above) == 0 {
		return ""
	}
	return h.Above[len(h.Above)-1].Title
}

// Follows reports whether a section with that title stands above.
func (h Heading) Follows(title string) bool {
	return slices.ContainsFunc(h.Above, func(p Part) bool { return p.Title == title })
}

func (p *Reader) headingAt(rows []Row) Heading {
	h, row := Heading{Rows: rows, Above: p.Parts}, &rows[0]
	if row.Item || (p.MarkedHeadings && !row.Heading) {
		return h
	}
	text := row.First().Text
	differs := func(line Span) bool { return line.Text != text }
	for i := range row.Cells {
		// A flattened table repeats a cell that spans its columns.
		if c := &row.Cells[i]; c.Text != "" && (c.Text != text || slices.ContainsFunc(c.More, differs)) {
			return h
		}
	}
	h.Text = strings.TrimSuffix(text, ":")
	return h
}

// mayMatch spares most rows a call of match for each section. It compares first letters, in any case.
func (s *Section[T]) mayMatch(h *Heading) bool {
	return s.Match != nil || (h.Text != "" && (s.Also != nil || (s.Title != "" && h.Text[0]|' ' == s.Title[0]|' ')))
}

// match reports whether h has the section's title, and how many bytes that takes.
func (s *Section[T]) match(h *Heading) (size int, ok bool) {
	if s.Match != nil {
		return len(h.Rows[0].First().Text), s.Match(*h)
	}
	size = layout.MatchLabel(h.Text, s.Title)
	if size == len(h.Text) || (size >= 0 && s.Named) {
		return size, true
	}
	return len(h.Text), slices.ContainsFunc(s.Also, func(title string) bool { return layout.MatchLabel(h.Text, title) == len(h.Text) })
}

// divide cuts the rows at the title and the headings. It sets Above and Parts, and
// returns the head, and which sections are there.
func (f *Report[T]) divide(p *Reader) (head []Row, seen []bool) {
	title := f.findTitle(p)
	rows := p.Rows[title:]
	p.Above, head, p.Parts = p.Rows[:title], rows, make([]Part, 0, len(f.Sections))
	seen = make([]bool, len(f.Sections))
	second := secondReport{stood: make([]int, len(f.Sections))}
	open, start := -1, 0
	all, matching := make([]int, 0, len(f.Sections)), []int(nil) // the sections, and those that a row of several texts may start
	for i := range f.Sections {
		if all = append(all, i); f.Sections[i].Match != nil {
			matching = append(matching, i)
		}
	}
	for i := range rows {
		h, candidates := p.headingAt(rows[i:]), all
		if h.Text == "" {
			candidates = matching
		}
		next, size, required := f.partAt(&h, candidates, open, seen)
		if open >= 0 || next >= 0 {
			second.see(p, &rows[i], second.title.Line == 0 && f.startsAt(h.Rows), required)
		}
		if next < 0 {
			continue
		}
		if open < 0 {
			head = rows[:i]
		} else {
			p.Parts[len(p.Parts)-1].Rows = rows[start:i]
		}
		if open, start = next, i+1; f.Sections[open].Headless {
			start = i
		}
		line := rows[i].First()
		part := Part{Reader: p, Title: f.Sections[open].Title, Heading: line, Name: line.From(size), Rows: rows[start:], section: open}
		if p.Parts, seen[open] = append(p.Parts, part), true; !p.WithinItems(line, len(p.Parts), "sections") {
			return nil, nil
		}
	}
	if second.again.Line > 0 && f.allTwice(second.stood) {
		p.refuseSecond(second.again)
	}
	f.refuseOtherRendering(p)
	for i, s := range f.Sections {
		if s.Required != 0 {
			p.reachesEnd = second.stood[i] > 0
		}
	}
	if f.Footer != nil && slices.ContainsFunc(rows[start:], f.Footer) {
		p.whole = true
	}
	return head, seen
}

// partAt returns the section that a row starts, the size of its title, and the required section that it has
// the title of, even if it cannot start that. Either index is -1 if there is none.
func (f *Report[T]) partAt(h *Heading, candidates []int, open int, seen []bool) (next, titleSize, required int) {
	next, required = -1, -1
	for _, i := range candidates {
		s := &f.Sections[i]
		if !s.mayMatch(h) {
			continue
		}
		size, ok := s.match(h)
		if !ok {
			continue
		}
		if s.Required != 0 && required < 0 {
			required = i
		}
		if next < 0 && f.mayOpen(i, open, seen) && (s.When == nil || s.When(*h)) {
			next, titleSize = i, size
		}
	}
	return next, titleSize, required
}

// mayOpen reports whether section next can follow the open one, which is -1 in the head.
func (f *Report[T]) mayOpen(next, open int, seen []bool) bool {
	switch {
	case !f.Ordered:
		return f.Sections[next].Repeats || !seen[next]
	case next > open:
		return !slices.ContainsFunc(f.Sections[open+1:next], func(between Section[T]) bool { return between.Required == Always })
	}
	return f.Sections[next].Repeats
}

// findTitle returns the row that the report starts at: the last title above the
// first required section that follows one. A report may have been copied without
// its title. It then starts at the top, or under the subject of a mail.
func (f *Report[T]) findTitle(p *Reader) int {
	title, untitled, inReport := -1, 0, false
	hasRequired := slices.ContainsFunc(f.Sections, func(s Section[T]) bool { return s.Required != 0 })
	for i := range p.Rows {
		h := p.headingAt(p.Rows[i:])
		switch {
		case f.startsAt(h.Rows):
			if title >= 0 && !hasRequired { // nothing tells a quoted title from a report
				p.refuseSecond(p.Rows[i].First())
			}
			title = i
		case f.headsRequired(&h):
			if title >= 0 {
				return title
			}
			inReport = true
		case !inReport && strings.HasPrefix(p.Rows[i].First().Text, "Subject:"):
			untitled = i + 1
		}
	}
	if title >= 0 && !inReport { // it is cut short in its head
		return title
	}
	return untitled
}

func (f *Report[T]) headsRequired(h *Heading) bool {
	for i := range f.Sections {
		if s := &f.Sections[i]; s.Required != 0 && s.mayMatch(h) {
			if _, ok := s.match(h); ok {
				return true
			}
		}
	}
	return false
}

// secondReport looks for another report in the rows below the head. A title alone
// may be quoted in a mail, and a heading alone may be a tester's note. So it takes a
// title and then a required section, or every section that is always required again.
type secondReport struct {
	title, again Span
	stood        []int // how often each required heading did
}

func (s *secondReport) see(p *Reader, row *Row, isTitle bool, required int) {
	switch {
	case isTitle:
		s.title = row.First()
	case required < 0:
	case s.title.Line > 0:
		p.refuseSecond(s.title)
	default:
		if s.stood[required]++; s.stood[required] == 2 && s.again.Line == 0 {
			s.again = row.First()
		}
	}
}

func (p *Reader) refuseSecond(at Span) {
	p.refuse(at, "a second report starts here; give each a file of its own")
}

// refuseOtherRendering looks for a page after a text, or a text after a page.
// The rows of the one do not show the other.
func (f *Report[T]) refuseOtherRendering(p *Reader) {
	if f.Detect == nil || f.Several {
		return
	}
	for _, at := range [...]int{layout.PageStart(p.Text), layout.PageEnd(p.Text)} {
		if at > 0 && f.Detect(p.Text[at:]) && f.Detect(p.Text[:at]) {
			p.refuseSecond(Span{Line: 1 + strings.Count(p.Text[:at], "\n")})
		}
	}
}

// allTwice reports whether each section that every report has once stood twice.
func (f *Report[T]) allTwice(stood []int) bool {
	twice := 0
	for i, s := range f.Sections {
		switch {
		case s.Required != Always || s.Repeats:
		case stood[i] == 1:
			return false
		case stood[i] > 1:
			twice++
		}
	}
	return twice > 1
}
