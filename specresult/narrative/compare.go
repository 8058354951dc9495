package narrative

import "strings"

var (
	// relationAfter follows a percentage or a factor. Any other noun says that it is of something else: "20% less power".
	relationAfter = pattern(`^ ?(?:(more|higher|increase|gain)|(less|lower|decrease|drop|reduction)|(faster|better|improvement)|(the|as much))(?: than\b|[.,;)]|$| \d| throughput| latency)`)
	// relationBefore stands before a percentage.
	relationBefore = pattern(`(?:(rose|increased|up|\+)|(fell|dropped|decreased|down)|(improved))(?: by)? ?$`)
)

// compare pairs the measurements that the text relates to each other.
func (r *reader) compare() {
	for i, m := range r.Measurements {
		s := r.places[i].statement
		if s.form == cell {
			continue
		}
		if m.Quantity == Ratio {
			r.relate(i)
		}
		// The figure that a rate restates is the one before it, or the one before a percentage.
		j := i - 1
		if j > 0 && r.Measurements[j].Quantity == Ratio {
			j--
		}
		if j < 0 || !m.isRate() || r.places[j].statement.number < s.number-1 {
			continue
		}
		first := r.Measurements[j]
		isRestated := first.Name == m.Name || m.Name == ""
		if m.Quantity == Bandwidth { // two bandwidths are as often of two runs
			isRestated = r.bare(span{r.places[j].to, r.places[i].from}) == "("
		}
		if isRestated && first.Unit != m.Unit && commensurable(first, m) && restates().MatchString(r.bare(span{max(s.from, r.places[j].to), r.places[i].from})) {
			r.Comparisons = append(r.Comparisons, Comparison{Relation: Same, First: first, Second: m})
		}
	}
}

// restates is all that may stand before a rate that repeats the last one.
var restates = pattern(`^[ ,(=~]*(?:or|i\.e\.|(?:that|which) is)?(?: ?about| ?roughly)?$`)

// relate pairs a percentage or a factor with the two figures of its sentence, or of that and the one before.
func (r *reader) relate(i int) {
	const reach = 4 // measurements on either side
	stated, at, s := r.Measurements[i], r.places[i].span, r.places[i].statement
	words := relationAfter().FindStringSubmatch(r.text[at.to:min(at.to+40, s.to)])
	if words == nil && stated.Unit == "%" {
		words = relationBefore().FindStringSubmatch(r.text[max(at.from-40, s.from):at.from])
	}
	var pairs [][2]Measurement
	for j := max(i-reach, 0); j < min(i+reach, len(r.Measurements)); j++ {
		for k := j + 1; k <= min(i+reach, len(r.Measurements)-1); k++ {
			a, b := r.Measurements[j], r.Measurements[k]
			isNear := r.places[k].statement == s && r.places[j].statement.number >= s.number-1
			if isNear && (a.isRate() || a.Quantity == Latency || a.Quantity == Duration) && commensurable(a, b) {
				pairs = append(pairs, [2]Measurement{a, b})
			}
		}
	}
	if words == nil || len(pairs) != 1 {
		return
	}
	c := Comparison{Relation: Increase, Stated: stated, First: pairs[0][0], Second: pairs[0][1]}
	switch {
	case stated.Unit == "x":
		c.Relation = Multiple
	case words[2] != "", words[3] != "" && !c.First.isRate():
		c.Relation = Decrease
	case strings.Join(words[1:4], "") == "":
		return
	}
	r.Comparisons = append(r.Comparisons, c)
}
