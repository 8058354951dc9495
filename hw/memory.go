package hw

// ParseMemory reads an amount of memory: the total in "512 GB (8 x 64 GB)",
// or the sum of "4 x 2GB + 2 x 1GB". A leading number with no unit of its own
// is in unit, and is refused if unit is 0.
func ParseMemory(s string, unit Bytes) (Bytes, bool) {
	ts := scan(s)
	i := 0
	for i < len(ts) && !ts.number(i) {
		i++
	}
	var total Bytes
	if first, ok := ts.amount(i); ok {
		total = ts.sumAmounts(first)
	} else if ts.number(0) && ts.is(1, "", "(", ":", ";", "ddr", "pc", "sdram", "ram", "ecc") { // "1024", "4096: Corsair", "8192 DDR2"
		total = scale(ts[0].value, unit)
	}
	return total, total > 0
}

// An amount is a size of memory, perhaps multiplied.
type amount struct {
	count int // 0 if the size stands alone
	size  Bytes
	end   int // the token after it
}

func (a amount) total() Bytes { return scale(float64(max(a.count, 1)), a.size) }

// amount reads "64 GB", "8 x 64 GB", "4 x 12 x 4 GB", "8 x Hynix 32GB" or
// "4GB x 8" at token i.
func (ts tokens) amount(i int) (amount, bool) {
	if !ts.number(i) {
		return amount{}, false
	}
	var a amount
	for ; ts.times(i) > 0; i += 2 {
		count := int64(max(a.count, 1)) * int64(ts.times(i))
		if count > maxCount {
			return amount{}, false
		}
		a.count = int(count)
	}
	for a.count > 0 && i < len(ts) && !ts.number(i) {
		i++ // a maker or a part number
	}
	a.size, a.end = quantity(ts, i, memoryUnit), ts.next(i)+1
	if a.count == 0 && a.size > 0 {
		ts.trailingCount(&a)
	}
	return a, a.size > 0
}

// trailingCount reads the count in "4GB x 8". In "8GB x4 DDR3" it is the width
// of the chips, and is left alone.
func (ts tokens) trailingCount(a *amount) {
	i := a.end
	if ts.text(i) == "dimm" {
		i++
	}
	n := ts.at(i + 1)
	if !ts.is(i, "x", "*") || n.kind != integer || n.value > maxCount {
		return
	}
	chipWidth := n.glued && ts.text(i) == "x" && ts.is(i+1, "4", "8", "16") // "8 GB x4 DDR3"
	if chipWidth && ts.at(i+2).kind == word {
		return
	}
	a.count, a.end = int(n.value), i+2
}

// sumAmounts adds to first the amounts that are joined to it outside brackets.
func (ts tokens) sumAmounts(first amount) Bytes {
	total, depth := first.total(), 0
	for i := first.end; i < len(ts) && total > 0; i++ {
		switch ts[i].text {
		case "(":
			depth++
		case ")":
			depth--
		case "+", ",", "and":
			a, ok := ts.amount(i + 1)
			// After a comma, only counted modules add up: a bare size may say the total again.
			adds := ts[i].text == "+" || (first.count > 0 && a.count > 0)
			if !ok || depth != 0 || !adds {
				continue
			}
			if a.total() == 0 || total+a.total() >= 1<<62 {
				return 0
			}
			total += a.total()
		}
	}
	return total
}
