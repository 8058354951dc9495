package ruled

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/internal/layout"
)

func lineRows(text string) (rows []layout.Row) {
	for line := range layout.Lines(text) {
		rows = append(rows, LineRow(line))
	}
	return rows
}

func describeParts(parts []Part) (out []string) {
	for _, p := range parts {
		s := p.Title.Text + ":"
		for _, row := range p.Rows {
			s += " " + row.Text()
		}
		out = append(out, s)
	}
	return out
}

func describeRecords(records []Record) (out []string) {
	for _, r := range records {
		var cells []string
		for _, c := range r.Cells {
			cells = append(cells, c.Text)
		}
		s := strings.Join(cells, "|")
		if r.Guess != "" {
			s += " ?"
		}
		out = append(out, s)
	}
	return out
}

func TestUnderlined(t *testing.T) {
	known := func(title string) bool { return title == "Notes" || title == "Other Notes" }
	for _, c := range []struct {
		reason, text string
		want         []string
	}{
		{"centred lines", "top\n  Notes\n  =====\nbody", []string{": top", "Notes: body"}},
		{"a line of its own may be underlined to any length", "Notes\n---\nbody", []string{":", "Notes: body"}},
		{"the length picks the title", "x Other Notes ===== a Other Notes ----------- b", []string{": x Other", "Notes: a", "Other Notes: b"}},
		{"a table's ruler is no underline", "Item Notes ---- ----- 1 x", []string{": Item Notes ---- ----- 1 x"}},
		{"but one on a shared line is measured", "Notes --- body", []string{": Notes --- body"}},
		{"and so is one that ends a line", "top Notes\n=====\nbody", []string{": top", "Notes: body"}},
		{"a tab parts words too", "top\nx\tNotes\t=====", []string{": top x", "Notes:"}},
		{"a rule may stand first", "=====\nbody", []string{": ===== body"}},
		{"a dash is no underline", "Notes\n--\nbody", []string{": Notes -- body"}},
		{"a title starts at a word", "FootNotes =====", []string{": FootNotes ====="}},
	} {
		rows, _ := Underlined(slices.Collect(layout.Lines(c.text)), known)
		parts := []Part{{}}
		for _, row := range rows {
			if row.Heading {
				parts = append(parts, Part{Title: row.First()})
			} else {
				parts[len(parts)-1].add(row.First())
			}
		}
		if diff := cmp.Diff(c.want, describeParts(parts)); diff != "" {
			t.Errorf("%s:\n%s", c.reason, diff)
		}
	}
}

func TestBoxed(t *testing.T) {
	const text = "top\n+-----+\n|  A  |\n+-----+\none\n+-----+\n| B b |\n+-----+\ntwo"
	for _, text := range []string{text, strings.Join(strings.Fields(text), " ")} {
		if diff := cmp.Diff([]string{": top", "A: one", "B b: two"}, describeParts(Boxed(lineRows(text)))); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestBoxTakesOneTitle(t *testing.T) {
	for _, c := range []struct{ reason, text, want string }{
		{"a second line is a row", "+---+\n| A |\n| B |\n+---+", "[: A: | B |]"},
		{"a line needs its left bar", "+---+\nA |\n+---+", "[: : A |]"},
		{"and its right", "+---+\n| A\n+---+", "[: : | A]"},
		{"bars outside a box are no title", "| A | +---+ +---+", "[: | A | :]"},
	} {
		if got := fmt.Sprint(describeParts(Boxed(lineRows(c.text)))); got != c.want {
			t.Errorf("%s: got %s", c.reason, got)
		}
	}
}

func TestCutRule(t *testing.T) {
	for _, c := range []struct {
		reason, line string
		cuts         bool
	}{
		{"a rule across the page", strings.Repeat("=", 60), true},
		{"an underline", strings.Repeat("=", 59), false},
		{"a tester's dashes", strings.Repeat("-", 79), false},
	} {
		if _, after := CutRule(lineRows("a\n" + c.line + "\nb")); (after != nil) != c.cuts {
			t.Errorf("%s: got %v", c.reason, after)
		}
	}
}

func TestUnfold(t *testing.T) {
	const inline, alone = "Memory ====== x\n", "Memory\n======\n"
	for _, c := range []struct {
		reason, text string
		folded       bool
	}{
		{"underlines among words", inline + inline, true},
		{"one may be a tester's", inline, false},
		{"so may several, if as many stand alone", inline + inline + alone + alone, false},
		{"a table's rulers share their line anyway", "------ ------\n------ ------", false},
		{"a short run is no underline", "a === b\nc === d", false},
		{"nor is a rule across the page", strings.Repeat("x "+strings.Repeat("=", 79)+"\n", 2), false},
	} {
		if _, place := Unfold(slices.Collect(layout.Lines(c.text))); (place != nil) != c.folded {
			t.Errorf("%s: want %v", c.reason, c.folded)
		}
	}
}

func TestFindRuler(t *testing.T) {
	for text, want := range map[string]bool{
		"--- --- ---":     true,
		"=== === ===":     false, // underlines
		"-a- -b- -c-":     false,
		"--- --- --- ---": false, // another table's
	} {
		if _, _, ok := FindRuler(lineRows(text), 3); ok != want {
			t.Errorf("%q: got %v", text, ok)
		}
	}
}

func TestRulerCut(t *testing.T) {
	numbered, parameters := []Content{Serial, Phrase, Prose}, []Content{Name, Setting, Prose}
	for _, c := range []struct {
		reason  string
		columns []Content
		body    string
		want    []string
	}{
		{"wraps at spaces and hyphens", numbered, `
         1 AS-1115CS- has hot-
           TNR        swap bays
         2 Café noir  is a
                      drink`, []string{"1|AS-1115CS-TNR|has hot-swap bays", "2|Café noir|is a drink"}},
		{"a full line may end a word or break it", numbered, `
         1 Technologi x
           es
         2 Controller y
           node
         3 Acorn Tech z
           nologies`, []string{"1|Technologies|x ?", "2|Controller node|y ?", "3|Acorn Technologies|z ?"}},
		{"a row starts where a cell cannot have wrapped", parameters, `
net.core.r 4096       Sets the
mem_max               buffer
mtu        9000       Jumbo`, []string{"net.core.rmem_max|4096|Sets the buffer ?", "mtu|9000|Jumbo"}},
		{"a line without a name goes on with the row", parameters, `
mtu        9000       Set
                      by hand`, []string{"mtu|9000|Set by hand"}},
		{"a cell under an empty one starts a row", parameters, `
read_ahead            Leaves it as
ring_sizes 4096000000`, []string{"read_ahead||Leaves it as", "ring_sizes|4096000000|"}},
		{"so does a word that had room above", parameters, `
mtu        9000       Jumbo
rx         4096       rings`, []string{"mtu|9000|Jumbo", "rx|4096|rings"}},
		{"where every cell could wrap, a capital starts a row", parameters, `
rx_rings   40960000   Sets a ring
tx_rings   81920000   Sets another`, []string{"rx_rings|40960000|Sets a ring", "tx_rings|81920000|Sets another ?"}},
		{"lower case goes on", parameters, `
Adaptive   disabled   Sets a ring
receive    at boot    size`, []string{"Adaptive receive|disabled at boot|Sets a ring size ?"}},
		{"and so does a name that fills its column", parameters, `
net.core.r 40960000   Buffer for
mem_max    81920000   NFS`, []string{"net.core.rmem_max|40960000 81920000|Buffer for NFS ?"}},
		{"what follows a full line", numbered, `
         1 AS-1115CS2 a
           TNR
         2 initialisa b
           tion_time
         3 Controller c
           Hub
         4 Rack -     d
           top
         5 Rack--     e
           front`, []string{"1|AS-1115CS2TNR|a ?", "2|initialisation_time|b ?", "3|Controller Hub|c ?", "4|Rack - top|d", "5|Rack-- front|e"}},
		{"words out of their columns", numbered, "\n1 Server with two sockets", nil},
		{"a continuation of nothing", numbered, "\n           TNR", nil},
	} {
		ruler, body, _ := FindRuler(lineRows("A B C\n---------- ---------- ------------"+c.body), 3)
		records, ok := ruler.Cut(body, c.columns)
		if diff := cmp.Diff(c.want, describeRecords(records)); diff != "" || ok != (c.want != nil) {
			t.Errorf("%s: %v\n%s", c.reason, ok, diff)
		}
	}
}

func reflow(text string, columns []Content, e Evidence) ([]Record, bool) {
	ruler, body, _ := FindRuler(lineRows(text), len(columns))
	var words []layout.Span
	for _, row := range body {
		words = append(words, row.Words()...)
	}
	return ruler.Reflow(words, columns, e)
}

func TestReflow(t *testing.T) {
	const ruler = "---- -------- -------------------- "
	known := Phrases{}
	known.Add("It runs Ubuntu 24.04.1.")
	for _, c := range []struct {
		reason, words string
		evidence      Evidence
		want          []string
	}{
		{"a word for each column is certain", "1 Linux Kernel", Evidence{}, []string{"1|Linux|Kernel"}},
		{"only the next number starts a row", "1 Box Has 3 fans 2 Lid Flat", Evidence{}, []string{"1|Box|Has 3 fans ?", "2|Lid|Flat"}},
		{"without evidence, prose goes on", "1 Ubuntu Runs the load tests 24.04.1 well", Evidence{}, []string{"1|Ubuntu|Runs the load tests 24.04.1 well ?"}},
		{"a known phrase is put together", "1 Ubuntu Runs the load tests 24.04.1 nightly", Evidence{Phrases: known}, []string{"1|Ubuntu 24.04.1|Runs the load tests nightly ?"}},
		{"a typical word keeps to its column", "1 Two SSD For booting", Evidence{Typical: [][]string{1: {"ssd"}}}, []string{"1|Two SSD|For booting ?"}},
		{"no first number", "Box Has fans", Evidence{}, nil},
	} {
		records, ok := reflow(ruler+c.words, []Content{Serial, Phrase, Prose}, c.evidence)
		if diff := cmp.Diff(c.want, describeRecords(records)); diff != "" || ok != (c.want != nil) {
			t.Errorf("%s: %v\n%s", c.reason, ok, diff)
		}
	}
}

func TestWordsOfCollapsedText(t *testing.T) {
	for _, c := range []struct {
		reason, word, bare string
		figure, dangling   bool
	}{
		{"small numbers are all alike", "32", "#", true, false},
		{"a long one is a name", "24.04.1", "24.04.1", true, false},
		{"punctuation is no number", "...", "", false, false},
		{"a unit makes a word", "10GbE", "10gbe", false, false},
		{"a comma leads on", "NFS,", "nfs", false, true},
		{"as does a hyphen", "hot-", "hot-", false, true},
	} {
		if w := newToken(layout.Span{Text: c.word}); w.bare != c.bare || w.figure != c.figure || w.dangling != c.dangling {
			t.Errorf("%s: got %+v", c.reason, w)
		}
	}
	known := Phrases{}
	known.Add("Two hot-swap bays")
	for _, c := range []struct {
		reason, a, b string
		want         bool
	}{
		{"a word that is broken at its hyphen", "hot-", "swap", true},
		{"one that the document lacks", "hot-", "plug", false},
		{"a word breaks nowhere else", "hot", "-swap", false},
	} {
		if known.join(c.a, c.b) != c.want {
			t.Errorf("%s: want %v", c.reason, c.want)
		}
	}
}

// A word goes to the column whose content it has the shape of.
func TestReflowByShape(t *testing.T) {
	const ruler = "-------------------- ------------ -------------------- "
	for _, c := range []struct {
		reason      string
		columns     []Content
		words, want string
	}{
		{"a number is a setting", []Content{Name, Setting, Prose}, "Ring size 4096 On each port", "[Ring size|4096|On each port ?]"},
		{"as is a switch", []Content{Name, Setting, Prose}, "Flow control off On each port", "[Flow control|off|On each port ?]"},
		{"a number is a figure", []Content{Prose, Figure, Prose}, "Main Memory 512 Of Each Node", "[Main Memory|512|Of Each Node ?]"},
		{"a short word is a code", []Content{Prose, Code, Prose}, "Write Cache 16 NV With Battery", "[Write Cache 16|NV|With Battery ?]"},
		{"a table may be empty", []Content{Prose, Code, Prose}, "", "[]"},
	} {
		records, ok := reflow(ruler+c.words, c.columns, Evidence{})
		if got := fmt.Sprint(describeRecords(records)); got != c.want || !ok {
			t.Errorf("%s: got %s, %v", c.reason, got, ok)
		}
	}
}

func TestReflowRefusesWhatNoPageHolds(t *testing.T) {
	if _, ok := reflow(strings.Repeat("-", maxWidth+1)+" word", []Content{Prose}, Evidence{}); ok {
		t.Error("too wide a table is read")
	}
	if _, ok := reflow(strings.Repeat("---- ", maxColumns+1)+"word", make([]Content, maxColumns+1), Evidence{}); ok {
		t.Error("too many columns are read")
	}
}

// randomTable prints random cells as a fixed-width table, and returns its records too.
func randomTable(random *rand.Rand, widths []int) (text string, records []string) {
	for _, w := range widths {
		text += strings.Repeat("-", w) + " "
	}
	for n := range 1 + random.IntN(6) {
		cells, lines := []string{fmt.Sprint(n + 1)}, [][]string{{fmt.Sprint(n + 1)}}
		for _, w := range widths[1:] {
			var words, wrapped []string
			for range 1 + random.IntN(w/3) {
				word := "Wordiness"[:1+random.IntN(5)]
				if last := len(wrapped) - 1; last >= 0 && len(wrapped[last])+1+len(word) <= w {
					wrapped[last] += " " + word
				} else {
					wrapped = append(wrapped, word)
				}
				words = append(words, word)
			}
			cells, lines = append(cells, strings.Join(words, " ")), append(lines, wrapped)
		}
		for i := 0; slices.ContainsFunc(lines, func(cell []string) bool { return i < len(cell) }); i++ {
			text += "\n"
			for c, cell := range lines {
				text += fmt.Sprintf("%-*s ", widths[c], strings.Join(cell[min(i, len(cell)):min(i+1, len(cell))], ""))
			}
		}
		records = append(records, strings.Join(cells, "|"))
	}
	return text, records
}

func TestRandomTables(t *testing.T) {
	random, columns := rand.New(rand.NewPCG(8, 0)), []Content{Serial, Phrase, Prose, Phrase}
	sortedWords := func(s string) []string {
		return slices.Sorted(strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(" |?", r) }))
	}
	for range 100 {
		text, want := randomTable(random, []int{4, 10, 30, 14})
		ruler, body, _ := FindRuler(lineRows(text), len(columns))
		records, _ := ruler.Cut(body, columns)
		if diff := cmp.Diff(want, describeRecords(records)); diff != "" {
			t.Fatalf("%s\n%s", text, diff)
		}
		// Collapsed, the cells are a guess, but each row keeps its own words.
		records, _ = reflow(strings.Join(strings.Fields(text), " "), columns, Evidence{})
		if got := describeRecords(records); !slices.EqualFunc(want, got, func(a, b string) bool { return slices.Equal(sortedWords(a), sortedWords(b)) }) {
			t.Fatalf("%s\ncollapsed gives %q", text, got)
		}
	}
}
