package speccpu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

// flagSections gives the list that each section fills, as a place in [Flags.lists].
var flagSections = map[string]int{
	"Compiler Invocation": 0,
	"Optimization Flags":  1,
	"Portability Flags":   2,
	"Other Flags":         3,
	"Runtime Environment": 3,
	"Forbidden Flags":     3,
	"Unknown Flags":       4,
}

func (f *Flags) lists() [5]*[]string {
	return [...]*[]string{&f.Compiler, &f.Optimization, &f.Portability, &f.Other, &f.Unknown}
}

func (f Flags) isEmpty() bool {
	return len(f.Compiler)+len(f.Optimization)+len(f.Portability)+len(f.Other)+len(f.Unknown) == 0
}

// cutFlagsHeading returns the tunes and the class in a heading. Where base and peak agree, it may name neither.
func cutFlagsHeading(heading string) ([]tune, string) {
	if word, title, _ := strings.Cut(heading, " "); word == "Base" || word == "Peak" {
		return []tune{tune(strings.ToLower(word))}, strings.TrimSuffix(title, ":")
	}
	return tunes[:], heading
}

func isFlagsHeading(h form.Heading) bool {
	_, title := cutFlagsHeading(h.Rows[0].First().Text)
	_, known := flagSections[title]
	return h.Text != "" && known
}

// flagSection is what one section says of each benchmark of the suite, as printed.
type flagSection []string

// readFlags reads a section such as "Peak Optimization Flags".
func (r *reader) readFlags(part form.Part) {
	tuned, title := cutFlagsHeading(part.Heading.Text)
	key := "sut.flags." + plain.Slug(part.Heading.Text)
	section := r.flagTexts(key, part)
	if r.sections[title] == nil || tuned[0] == base {
		r.sections[title] = section
	}
	if len(part.Rows) > 0 && strings.HasPrefix(part.Rows[0].Text(), "Same as Base") {
		section = r.sections[title]
	}
	split := map[string][]string{} // a language's benchmarks share one text
	for _, t := range tuned {
		for i, e := range r.result.builds(t) {
			text := section[i]
			if name, ok := strings.CutPrefix(text, "Same as "); ok {
				text = r.sameAs(key, part.Heading, section, name)
			}
			switch {
			case !r.listed[e.Build], text == "", text == "No flags used":
			case text == "basepeak = yes":
				r.KeepSpan(basePeakKey+e.benchmark.Name, e.benchmark.Name, form.Span{Text: text, Line: part.Heading.Line})
			default:
				if split[text] == nil {
					split[text] = splitFlags(unquoteFlags(text))
				}
				r.addFlags(e.Flags.lists()[flagSections[title]], part.Heading, split[text])
				if plain.HasAnyPrefix(title, "Unknown", "Forbidden") {
					r.reject(part.Heading)
				}
			}
		}
	}
}

// basePeakKey starts the key in the Source that says that a benchmark's peak is its base.
const basePeakKey = "basepeak."

func (r *reader) sameAs(key string, at form.Span, section flagSection, name string) string {
	if i := r.suite.index(name); i >= 0 && section[i] != "" && !strings.HasPrefix(section[i], "Same as") {
		return section[i]
	}
	r.Diagnose(key, at, "flags are the same as those of %s, which the section does not give", plain.Quote(name))
	return ""
}

// flagTexts keeps the rows of a section, and gives each benchmark its own text, or else that of its language.
func (r *reader) flagTexts(key string, part form.Part) flagSection {
	section := make(flagSection, len(r.suite.programs))
	var owners []int // of the open text
	var open form.Cell
	flush := func() {
		text := plain.Squeeze(open.Join(" "))
		for _, i := range owners {
			section[i] = text
		}
		owners, open = nil, form.Cell{}
	}
	for _, row := range part.Rows {
		line := row.Whole()
		r.KeepSpan(key, part.Heading.Text, line)
		first, _, _ := strings.Cut(line.Text, " ")
		switch {
		case isNumbered(first):
			flush()
			if i := r.suite.index(strings.TrimSuffix(first, ":")); i >= 0 {
				owners = []int{i}
			}
			open.Add(line.From(len(first)))
		case strings.HasSuffix(line.Text, ":") && strings.Contains(line.Text, "enchmarks"):
			flush()
			if owners = r.suite.inLanguages(line.Text); owners == nil {
				r.Diagnose(key, line, "it is not known which are the %s", plain.Quote(line.Text))
			}
		case !strings.HasPrefix(line.Text, "(*) Indicates"):
			open.Add(line)
		}
	}
	flush()
	return section
}

// inLanguages returns the benchmarks under a heading such as "Benchmarks using both Fortran and C:".
func (s *suite) inLanguages(heading string) (places []int) {
	words := strings.Fields(strings.NewReplacer(",", " ", ":", " ").Replace(heading))
	named := slices.DeleteFunc([]string{inF, inCXX, inC}, func(language string) bool { return !slices.Contains(words, language) })
	for i, p := range s.programs {
		if p.language == strings.Join(named, "/") {
			places = append(places, i)
		}
	}
	return places
}

// unquoteFlags leaves only the flags of `"-pg" (in COPTIMIZE)` and of "-prof-gen(pass 1)".
func unquoteFlags(text string) string {
	if strings.HasPrefix(text, `"`) && strings.Contains(text, `" (in `) {
		var flags []string
		for quoted := range strings.SplitSeq(text, `" (in `) {
			_, inside, _ := strings.Cut(quoted, `"`)
			flags = append(flags, inside)
		}
		text = strings.Join(flags, " ")
	}
	return flagRemarks.Replace(text)
}

var flagRemarks = strings.NewReplacer("(pass 1)", "", "(pass 2)", "", "(*)", "")

// splitFlags divides text at white space, except between a flag and its argument, and drops repeats.
func splitFlags(text string) []string {
	words := strings.Fields(text)
	flags, seen := words[:0], make(map[string]bool, len(words))
	for i := 0; i < len(words); i++ {
		flag := words[i]
		if slices.Contains(withArgument, flag) && i+1 < len(words) {
			i++
			flag += " " + words[i]
		}
		if !seen[flag] {
			flags, seen[flag] = append(flags, flag), true
		}
	}
	return flags
}

var withArgument = []string{
	"-mllvm", "-Wl,-mllvm", "-z", "--param", "-include", "-isystem", "-Xclang", "-Xlinker", "-I", "-L", "-tp",
	"-fp-model", "-align", "-opt-streaming-stores", "-qopt-streaming-stores",
}

func (r *reader) addFlags(list *[]string, at form.Span, flags []string) {
	if r.flags += len(flags); !r.WithinItems(at, r.flags, "compiler flags") {
		return
	}
	if len(*list) > 0 { // several sections fill Other
		flags = splitFlags(strings.Join(slices.Concat(*list, flags), " "))
	}
	*list = append([]string(nil), flags...)
}

// finishFlags resolves "basepeak", and returns the flags as settings.
func (r *reader) finishFlags() []tuning.Setting {
	for _, e := range r.result.builds(peak) {
		if r.listed[e.Build] && r.HasField(basePeakKey+e.benchmark.Name) {
			for i, list := range e.benchmark.Base.Flags.lists() {
				*e.Flags.lists()[i] = slices.Clone(*list)
			}
		}
	}
	return append(r.flagSettings(base), r.flagSettings(peak)...)
}

// benchmarkSet has a bit for each place in a suite.
type benchmarkSet uint32

// flagSettings gives each flag the widest scope that fits, so that a diff shows one change once:
// "base" if every benchmark has it, "base C++" if all of a language do, or else "base 505.mcf_r".
func (r *reader) flagSettings(t tune) []tuning.Setting {
	builds := r.result.builds(t)
	users, byLanguage := map[flagSetting]benchmarkSet{}, map[string]benchmarkSet{}
	var flags []flagSetting
	var all benchmarkSet
	for i, e := range builds {
		for _, list := range e.Flags.lists() {
			for _, text := range *list {
				flag := settingOf(text)
				if users[flag] == 0 {
					flags = append(flags, flag)
				}
				users[flag] |= 1 << i
				all |= 1 << i
			}
		}
		byLanguage[e.benchmark.Language] |= all & (1 << i)
	}
	slices.SortFunc(flags, func(a, b flagSetting) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.value, b.value)) })
	settings := make([]tuning.Setting, 0, 2*len(flags))
	for _, flag := range flags {
		left := users[flag]
		for i, e := range builds {
			if left&(1<<i) == 0 {
				continue
			}
			scope, covered := string(t), all
			switch language := byLanguage[e.benchmark.Language]; {
			case left == all:
			case left&language == language && e.benchmark.Language != "":
				scope, covered = scope+" "+e.benchmark.Language, language
			default:
				scope, covered = scope+" "+e.benchmark.Name, 1<<i
			}
			settings = append(settings, tuning.Setting{Layer: tuning.LayerCompiler, Key: flag.key, Value: flag.value, Scope: scope})
			left &^= covered
		}
	}
	return settings
}

type flagSetting struct{ key, value string }

// settingOf divides a flag into what is set and its value. A program is known by its
// name, since one rendering has its folder and another does not.
func settingOf(flag string) flagSetting {
	isOption := strings.HasPrefix(flag, "-") || strings.LastIndexByte(flag, '/') == 0 // "/O2" is an option on Windows
	name := flag[strings.LastIndexAny(flag, `/\`)+1:]
	switch {
	case !isOption && plain.ContainsAny(name, ".a", ".lib", ".so", ".o"):
		return flagSetting{"library", name}
	case !isOption:
		return flagSetting{"command", name}
	case strings.HasPrefix(flag, "-O"):
		return flagSetting{"-O", flag[len("-O"):]}
	}
	key, value, _ := strings.Cut(flag, "=")
	return flagSetting{key, value}
}
