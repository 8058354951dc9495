package narrative

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// figure is a measurement, with its place among the tokens of its statement.
type figure struct {
	Measurement
	from, to int
	label    string // what stands before its colon
	unclear  bool   // "44.000" may be 44 or 44,000
	setting  bool   // it is a part of the workload
}

var (
	plainNumber  = plain.Pattern(`^(?:\d+|[1-9]\d{0,2}(?:(?:[,_' ]|’)\d{3})+|\d\d?(?:,\d\d)+,\d{3})(?:\.\d+)?(?:e[+-]?\d+)?$`)
	commaNumber  = plain.Pattern(`^(?:\d{1,3}(?:\.\d{3}){2,}|(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d{1,2}|0,\d+)$`)
	eitherNumber = plain.Pattern(`^[1-9]\d{0,2}\.\d00$`)
	powerOfTen   = plain.Pattern(`^(?:([\d.]+) ?[x×] ?)?10\^(\d)$`)
	groupedOnce  = plain.Pattern(`^[1-9]\d{0,2}\.\d{3}$`)
	plainDigits  = strings.NewReplacer(",", "", "_", "", " ", "", "'", "", "’", "")
	commaDigits  = strings.NewReplacer(".", "", " ", "", ",", ".")
	numberWords  = newVocabulary(map[string]string{
		"1": "one single", "2": "two dual", "3": "three", "4": "four quad", "5": "five", "6": "six hexa",
		"7": "seven", "8": "eight octa", "9": "nine", "10": "ten", "12": "twelve", "16": "sixteen",
	})
	hedge = plain.Pattern(`(?:^|\W)(?:(about|around|approximately|approx\.?|roughly|nearly|almost|close to|~|≈)|` +
		`(under|below|less than|at most|sub-|<|≤)|(?:spread over|distributed over|[-=]>)|(over|above|more than|at least|in excess of|>|≥))$`)
	resultLabel = pattern(`\b(?:throughput|score)$`)
	looseRow    = plain.Pattern(`^\pL[^:=]{0,40}\pL(?: /? ?\d[\d,]*(?:\.\d+)?){3,}$`)
	largeNumber = plain.Pattern(`^\D*(?:[\d,]{5,}|[\d.]{3,} ?k|[\d.]+ ?m)`)
	statistic   = plain.Pattern(`(?i)^(?:min|max|avg|mean|median|average|stdev|sum|p\d[\d.]*|[\d.]+ ?(?:th|%)(?: percentile)?)$`)
)

// scanner finds the figures of a statement.
type scanner struct {
	tokens
	*statement
	limits   specresult.Limits
	commas   bool // the text has decimal commas, so a point divides thousands
	isRow    bool // of a table whose columns are lost
	isOfRate bool // the statement names a rate
	found    []figure
	err      error
}

func (sc *scanner) scan() {
	sc.isRow = sc.form != cell && looseRow().MatchString(sc.printed())
	sc.isOfRate = plain.ContainsAny(sc.String(), rateWords...)
	for i := 0; i < len(sc.tokens); i++ {
		if f, ok := sc.figureAt(i); ok {
			sc.found, i = append(sc.found, f), f.to-1
		}
	}
}

// digitsAt returns the number at i without its separators, and its end.
func (sc *scanner) digitsAt(i int) (digits string, end int) {
	if word := numberWords.of(sc.at(i)); word != "" && (scales.of(sc.at(i+1)) > 0 || sc.is(i+1, "times")) {
		return word, i + 1
	}
	if sc.is(i, "a") && sc.is(i+1, "million", "billion") && !sc.is(i-1, "half", "of", "quarter") {
		return "1", i + 1
	}
	if !sc.at(i).isNumber() {
		return "", i
	}
	// Spaces group the digits only of a rate, or of a label's whole value: "2 256 GB" is two sizes.
	for end = i + 1; end < i+4 && sc.at(end).isNumber() && sc.at(end).from == sc.at(end-1).to+1; {
		end++
	}
	if end > i+1 && sc.form != output {
		u, _ := sc.unitAfter(end)
		isWhole := u.quantity == "" && (end-i == len(sc.tokens) || sc.is(i-1, ":", "=", "≈", "~", "of", "is", "was"))
		if digits = sc.digits(sc.slice(i, end).String()); digits != "" && (u.isRate() || isWhole) {
			return digits, end
		}
	}
	return sc.digits(sc.at(i).key), i + 1
}

// digits returns a number without its separators, or "" if the text is none.
func (sc *scanner) digits(text string) string {
	if m := powerOfTen().FindStringSubmatch(text); m != nil {
		text = cmp.Or(m[1], "1") + "e" + m[2]
	}
	text, _, _ = strings.Cut(text, "^") // a footnote
	switch {
	case commaNumber().MatchString(text), sc.commas && sc.form != output && groupedOnce().MatchString(text):
		return commaDigits.Replace(text)
	case plainNumber().MatchString(text):
		return plainDigits.Replace(text)
	}
	return ""
}

// isPart reports whether a number belongs to something else, as in "12:30", "$5" and "± 3".
func (sc *scanner) isPart(i int) bool {
	switch sc.at(i - 1).key {
	case "±":
		return true
	case "$", "#", ".", "^":
		return sc.glued(i)
	case ":", "万":
		return sc.glued(i) && sc.at(i-2).isNumber()
	}
	return false
}

func (sc *scanner) figureAt(i int) (f figure, ok bool) {
	digits, end := sc.digitsAt(i)
	if digits == "" || sc.isPart(i) {
		return f, false
	}
	if f.from = i; sc.is(end, "±") && sc.at(end+1).isNumber() {
		end += 2
	}
	if sc.is(end, "+") && sc.glued(end) || scales.of(sc.at(end)) > 0 && sc.is(end+1, "+") {
		f.Bound = Over
	}
	start := i
	if m := hedge().FindStringSubmatch(sc.slice(i-3, i).String()); m != nil && m[1]+m[2]+m[3] != "" {
		f.Bound = []Bound{About, Under, Over}[slices.IndexFunc(m[1:], func(s string) bool { return s != "" })]
		start -= len(tokenize(m[1]+m[2]+m[3], 0))
	}
	u, end := sc.unitAfter(end)
	if total, after := sc.longTimeAt(i); total != "" {
		digits, u, end = total, unit{quantity: Duration, symbol: "s"}, after
	}
	var high figure
	isChange := sc.is(start-1, "from") && !sc.is(start-2, "ranged", "ranging", "ranges", "varied")
	if sc.is(end, "-", "–", "to", "~") || sc.is(end, "and") && sc.is(start-1, "between") {
		high, u = sc.otherEnd(end+1, u, digits)
	}
	if u, f.label = sc.labelled(u, start, max(end, high.to)); u.quantity == "" {
		return f, false
	}
	f.to, f.Quantity, f.Unit, f.Name, f.Per = end, u.quantity, u.symbol, u.name, u.per
	if sc.is(i-1, "-", "−") && sc.glued(i) && !sc.glued(i-1) && u.symbol == "%" {
		digits = "-" + digits
	}
	f.unclear = sc.form == sentence && u.power == 0 && u.quantity == Throughput && eitherNumber().MatchString(digits)
	if f.Value, f.Step, ok = sc.scaled(digits, u.power); isChange {
		f.Stage = Baseline
	} else if n := len(sc.found); n > 0 && sc.found[n-1].Stage == Baseline && sc.is(start-1, "to") {
		f.Stage = Changed
	} else if high.Unit == f.Unit && high.Value.Known() && f.Value.Compare(high.Value) < 0 {
		f.Max, f.to = high.Value, high.to
	}
	return f, ok
}

var longTime = plain.Pattern(`^(?:(\d{1,4}) ?h(?:ours?|rs?)? ?)?(?:(\d{1,4}) ?m(?:in(?:ute)?s?)? ?)?(?:(\d\d?)(\.\d+)? ?s(?:ec(?:ond)?s?)?)?\b`)

// longTimeAt returns the seconds of a time in several units, as "3m12s" and "1 h 5 min" are, and its end.
func (sc *scanner) longTimeAt(i int) (seconds string, end int) {
	if !plain.HasAnyPrefix(sc.at(i+1).key, "h", "m") {
		return "", i
	}
	m := longTime().FindStringSubmatch(sc.slice(i, i+6).printed())
	if m == nil || m[2] == "" || m[1]+m[3] == "" {
		return "", i
	}
	return strconv.Itoa(3600*count(m[1])+60*count(m[2])+count(m[3])) + m[4], i + len(tokenize(m[0], 0))
}

// otherEnd reads the figure that ends a range or a change, and lends its unit to the first: "2 to 3 million rps".
func (sc *scanner) otherEnd(i int, first unit, firstDigits string) (figure, unit) {
	digits, end := sc.digitsAt(i)
	if digits == "" {
		return figure{}, first
	}
	u, end := sc.unitAfter(end)
	f := figure{Measurement: Measurement{Unit: u.symbol}, to: end}
	if u.quantity != "" { // a bare number may be a checksum
		f.Value, _, _ = sc.scaled(digits, u.power)
	}
	if first.quantity == "" && u.quantity != "" {
		low, _ := specresult.ParseNumber(firstDigits)
		if high, _ := specresult.ParseNumber(digits); first.power > 0 || low.Compare(high) > 0 {
			u.power = first.power // "900 to 2k"
		}
		first = u
	}
	return f, first
}

// scaled multiplies a number by a power of ten, and works out what it was rounded to.
func (sc *scanner) scaled(digits string, power int32) (value, step specresult.Number, ok bool) {
	printed, err := sc.limits.ParseNumber(digits)
	d, ok := printed.Decimal()
	if !ok {
		sc.err = cmp.Or(sc.err, err) // it has too many digits
		return value, step, false
	}
	exponent := d.Exponent() + power
	if !strings.ContainsAny(digits, ".e") { // zeros at the end are rounding, down to two digits
		exponent += int32(max(len(digits)-max(len(strings.TrimRight(digits, "0")), 2), 0))
	}
	places := int(max(-d.Exponent()-power, 0))
	return specresult.NumberFromDecimal(d.Shift(power), places), specresult.NumberFromDecimal(decimal.New(1, exponent), places), true
}

// labelled completes the unit of the figure in a range from its labels, and returns its own label.
func (sc *scanner) labelled(u unit, from, to int) (unit, string) {
	own, labels := sc.labelsBefore(from)
	goesOn := sc.at(to).isWord() || sc.is(to, ".", ":", "=", "-") && sc.glued(to+1)              // "QPS: 100 connections", a version or a time
	standsAlone := !goesOn || sc.is(to+1, ":", "=") || sc.is(to+1, "/") && sc.is(to+3, ":", "=") // or the next label follows
	for _, label := range labels {
		switch l := labelUnit(label); {
		case u.quantity == Size && l.quantity == Throughput && !strings.Contains(l.symbol, " ") && strings.Contains(label, "/"):
			u.quantity, u.symbol = Bandwidth, u.symbol+strings.TrimPrefix(l.symbol, numerator(l.symbol)) // "Transfer/sec: 14MB"
		case u.quantity == Throughput && strings.HasPrefix(u.symbol, "/") && strings.HasSuffix(l.symbol, u.symbol):
			u.symbol = l.symbol // "Requests per second: 9 [#/sec]"
		case u.quantity == "" && l.quantity != "" && standsAlone:
			// A scale may stand in another header than the unit, or above the table.
			l.power = cmp.Or(u.power, l.power, scaleIn(strings.Join(labels, " ")))
			return l, own
		}
	}
	isCell := sc.form == cell && sc.row != "" && to-from == len(sc.tokens)
	// In "RPS fell from 17M to 6.6M", the unit is too far off to be sure of.
	isLoose := sc.isOfRate && standsAlone && sc.form != output && largeNumber().MatchString(sc.slice(from, to).String()) && !sc.is(from-1, ":", "=", "-", "/")
	if u.quantity == "" && (isCell || sc.isRow || isLoose || standsAlone && resultLabel().MatchString(own)) {
		u.quantity, u.power = Other, cmp.Or(u.power, scaleIn(strings.Join(labels, " ")))
	}
	return u, own
}

// labelsBefore returns the label of a figure that starts at i, and the texts that may give it a unit, the best first.
func (sc *scanner) labelsBefore(i int) (own string, labels []string) {
	caption := sc.scope.caption
	after := 0
	if n := len(sc.found); n > 0 {
		after = sc.found[n-1].to
	}
	if sc.form == cell && (after == 0 && !slices.ContainsFunc(sc.tokens[:i], token.isWord) || sc.is(i-1, "/")) {
		if sc.row == "" {
			return "", sc.labels
		}
		return "", append(slices.Clip(sc.labels), caption)
	}
	if sc.is(i-1, "[") {
		i--
	}
	const longestLabel = 10
	from := i - 1
	if sc.is(from, ":", "=", "：") || sc.is(from, ",") && sc.is(from-1, ")") { // YCSB prints "Throughput(ops/sec), 9"
		for from > max(after, i-longestLabel) && !sc.is(from-1, ",", ";", "|", ":") {
			from--
		}
		if own = sc.slice(from, i-1).printed(); onlyDigits().MatchString(own) { // the end of a time of day
			return "", nil
		}
		if open := strings.LastIndex(own, "("); open > strings.LastIndex(own, ")") {
			own = own[open+1:]
		}
		head, _, _ := strings.Cut(sc.slice(0, min(from, longestLabel)).printed(), ":") // fio prints "clat (usec): min=1, max=9"
		if statistic().MatchString(own) {
			return own, []string{head, caption}
		} else if from > 0 {
			return own, []string{own}
		}
		return own, slices.Concat([]string{own}, sc.labels, []string{caption})
	}
	if m := periodFirst().FindString(sc.slice(max(after, i-3), i).String()); m != "" {
		return "", []string{m}
	}
	if sc.form == entry && after == 0 && i == len(sc.tokens)-1 && labelUnit(caption).isRate() {
		return "", []string{caption}
	}
	// Without a colon, only a rate directly before the number or its verb is a label: "a TPS of 9".
	if sc.is(i-1, "is", "was", "of", "reached", "reaches", "averaged", "-") || sc.at(i-1).isPhrase() {
		i--
	}
	if sc.is(i-1, "score", "scored") {
		return "score", nil
	}
	for from = max(i-3, after); from < i; from++ {
		if u, end := sc.unitAt(from); u.isRate() && end == i {
			return "", []string{sc.slice(from, end).printed()}
		}
	}
	return "", nil
}
