package narrative

import (
	"cmp"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

type unit struct {
	quantity Quantity
	symbol   string // "ms", "MB/s", "transactions/s"; "/min" if the text does not say of what
	name     string // of what is counted
	per      string
	power    int32 // of ten
}

func (u unit) isRate() bool { return u.quantity == Throughput || u.quantity == Bandwidth }

// isResult reports whether a benchmark may give its results in the unit.
func (u unit) isResult() bool { return u.isRate() || u.quantity == Duration }

var units = func() vocabulary[unit] {
	spellings := map[unit]string{}
	for quantity, symbols := range map[Quantity]map[string]string{
		Duration: {
			"ns": "ns nsec nanosecond nanoseconds", "µs": "us µs μs usec usecs micros microsecond microseconds",
			"ms": "ms msec msecs millis millisecond milliseconds мс", "s": "s sec secs second seconds",
			"min": "min mins minute minutes", "h": "h hr hrs hour hours",
		},
		Size: {
			"B": "b byte bytes", "KB": "kb kbyte kbytes", "MB": "mb mbyte mbytes megabytes", "GB": "gb gbyte gbytes gigabytes",
			"TB": "tb terabytes", "PB": "pb", "KiB": "kib", "MiB": "mib", "GiB": "gib", "TiB": "tib",
			"Kbit": "kbit kbits", "Mbit": "mbit mbits megabits", "Gbit": "gbit gbits gigabits",
		},
		Bandwidth: {"Kbit/s": "kbps", "Mbit/s": "mbps", "Gbit/s": "gbps", "MiB/s": "mibps"},
		Throughput: {
			"transactions/s": "tps", "transactions/min": "tpm", "new orders/min": "nopm tpmc", "queries/s": "qps",
			"requests/s": "rps", "packets/s": "pps", "disk operations/s": "iops", "frames/s": "fps", "events/s": "eps",
			"FLOP/s": "flops", "queries/h": "qphh",
		},
		Ratio: {"%": "% percent", "x": "x × times fold"},
		Other: {"GHz": "ghz", "MHz": "mhz", "W": "watts", "kW": "kw", "MT/s": "mt", "GT/s": "gt", "points": "points pts"},
	} {
		for symbol, list := range symbols {
			spellings[unit{quantity: quantity, symbol: symbol}] = list
		}
	}
	return newVocabulary(spellings)
}()

var (
	// rateNouns gives one spelling to what rates count most often. Any other noun stands as it is.
	rateNouns = newVocabulary(map[string]string{
		"transactions": "transactions transaction trans txn txns tx", "requests": "requests request req reqs r",
		"queries": "queries query", "operations": "operations ops op", "messages": "messages message msg msgs",
		"tokens": "tokens tok t", "disk operations": "io ios", "elements": "elem", "iterations": "it iter",
	})
	// countNouns are what a bare number may count, by whether that sets the load of a test.
	countNouns = newVocabulary(map[string]string{
		load: `clients connections conns users sessions processes threads workers jobs concurrency producers
			consumers rows records keys documents warehouses requests transactions queries operations messages`,
		"other": "thread cores core cpus vcpus vcpu sockets servers machines nodes hosts instances errors samples iterations runs",
	})
	periods = newVocabulary(map[string]string{
		"/s":   "s sec secs second seconds sekunde seconde segundo secondo sekundę секунду сек с 秒 초",
		"/min": "min minute", "/h": "h hr hour", "/day": "day", "/ms": "ms", "/µs": "us µs μs",
	})
	scales = newVocabulary(map[int32]string{
		3: "k thousand thousands x1000 千 тыс", 4: "w 万 萬 만", 5: "lakh", 7: "crore 千万", 8: "亿 億",
		6: "m mm mil million millions millionen millones milhões mln mio 百万 млн миллиона миллионов", 9: "billion billions bn g", 12: "trillion t",
	})
	// headerScale finds a scale in a label: "QPS (K)", "in thousands", "x1000", "单位：万". After a digit it is that number's own.
	headerScale = pattern(`(?:[(\[,] ?|(?:qps|tps|rps)/)([kmw])(?:[)\]]|$)|(?:^|[^\d ]) ?(?:(thousand|million|billion|x ?1,?000\b|1,?000s\b|[百千]万|千|万|萬|만|亿|億|тыс|млн)|(?:10\^|1e)(\d)\b)`)
	// periodFirst is "per second" where it stands before the figure, as in "每秒处理 35 万条".
	periodFirst = plain.Pattern(`[每毎]秒|초당`)
)

const load = "load"

// periodAt reads "per second".
func (ts tokens) periodAt(i int) (period string, end int) {
	isOrdinal := ts.is(i, "a") && ts.at(i+2).isWord() // "a second server"
	if period = periods.of(ts.at(i + 1)); period == "" || isOrdinal || !ts.is(i, "per", "/", "a", "an", "each", "every", "pro", "par", "por", "al", "na", "в", "每", "毎") {
		return "", i
	}
	return period, i + 2
}

// unitAt returns the unit that starts at i, and its end.
func (ts tokens) unitAt(i int) (u unit, end int) {
	t := ts.at(i)
	period, end := ts.periodAt(i + 1)
	noun, rest, glued := strings.Cut(strings.ToLower(strings.Replace(t.text, "Per", "_per_", 1)), "_per_")
	switch last := (token{key: t.key[strings.LastIndexByte(t.key, '_')+1:]}); {
	case glued && rest == "" && periods.of(ts.at(i+1)) != "" && noun != "": // "TransactionsPer Minute"
		t.key, period, end = noun, periods.of(ts[i+1]), i+2
	case glued && periods.of(token{key: rest}) != "": // "ops_per_sec", "opsPerSecond"
		t.key, period = noun, periods.of(token{key: rest})
	case units.of(last).quantity == Throughput: // "read_iops"
		t.key = last.key
	}
	var power int32
	if len(t.key) > 3 && units.of(t) == (unit{}) { // "kIOPS", "Mops/s"
		if rest := (token{key: t.key[1:]}); units.of(rest).quantity == Throughput || rateNouns.of(rest) != "" {
			if power = scales.of(token{key: t.key[:1]}); power > 0 {
				t = rest
			}
		}
	}
	switch u = units.of(t); {
	case u.quantity == Size && period != "":
		if u.quantity = Bandwidth; len(t.text) == 2 && t.text[1] == 'b' && t.text[0] < 'a' {
			u.symbol = t.text + "it"
		}
		u.symbol += period
	case u.quantity == Bandwidth && strings.HasSuffix(t.text, "Bps"):
		u.symbol = strings.Replace(u.symbol, "bit", "B", 1)
	case u.quantity == Throughput, u.quantity == Other: // "IOPS/s" says no more than "IOPS"
	case u.quantity != "" && (period == "" || u.quantity != Ratio):
		end = i + 1
	case period != "" && (t.isWord() || t.isPhrase() || ts.is(i, "#", "it") && ts.is(i+1, "/")):
		u = unit{quantity: Throughput, symbol: cmp.Or(rateNouns.of(t), strings.Trim(t.key, "#")) + period}
	case t.text == "OPS", t.key == "ops" && power > 0: // "ops" alone is as often a count
		u = unit{quantity: Throughput, symbol: "operations/s"}
	default:
		return unit{}, i
	}
	u.power = power
	u.per, end = ts.perAt(end)
	return u, end
}

// isRate reports whether the tokens are the unit of a rate, and no more.
func (ts tokens) isRate() bool {
	u, end := ts.unitAt(0)
	return u.isRate() && end == len(ts)
}

// perAt reads "per server".
func (ts tokens) perAt(i int) (per string, end int) {
	if (ts.is(i, "per") || ts.is(i, "/") && ts.glued(i)) && ts.at(i+1).isWord() && scales.of(ts[i+1]) == 0 {
		return ts[i+1].key, i + 2
	}
	return "", i
}

// unitAfter reads what may follow a number: "million random read IOPS", "concurrent clients".
func (ts tokens) unitAfter(i int) (u unit, end int) {
	power, from := scales.of(ts.at(i)), i
	// "4K random read IOPS" names a size of block, and "5m" or "10G" has no scale unless a rate follows.
	if ts.is(i, "k") && ts.is(i-1, "4", "8", "16", "32", "64", "128") && ts.is(i+1, "random", "sequential", "read", "write", "reads", "writes", "block", "blocks") {
		return unit{quantity: Size, symbol: "KB"}, i + 1
	}
	if u, _ := ts.unitAt(i + 1); ts.at(i).text == "B" && u.quantity == Throughput && (len(ts.at(i-1).key) == 1 || strings.Contains(ts.at(i-1).key, ".")) {
		power = 9 // "1.5B rows/s", unlike "64B packets/s"
	}
	if power > 0 {
		from++
	}
	if ts.is(from, "[", "+") || ts.is(from, "-") && ts.glued(from) || ts.is(from, ".") && ts.is(i, "mio", "млн", "тыс") {
		from++
	}
	if period, end := ts.periodAt(from); period != "" {
		return unit{quantity: Throughput, symbol: period, power: power}, end
	}
	const mostWords = 3
	for j := from; j <= from+mostWords; j++ {
		u, end = ts.unitAt(j)
		next := ts.at(end)
		switch {
		case u.quantity != "" && ts.is(end, ":", "=") && ts.at(end+1).isNumber(): // the label of the next figure, as in "Ops: 5000 TPS: 90"
			return ts.scaleAt(i)
		case u.symbol == "x" && (next.isNumber() || next.text != next.key), // "4 x Xeon" multiplies nothing
			ts.at(j).text == "X" && len(ts.at(j-1).key) > 3 && !strings.Contains(ts.at(j-1).key, "."): // nor does "Ryzen 7950X"
			return unit{}, i
		case u.quantity == Throughput:
			u.name, u.power = ts.slice(from, j).String(), u.power+power
			return u, end
		case j == from && u.quantity != "" && (power == 0 || u.quantity == Bandwidth || len(ts[i].key) > 1):
			u.power = power
			return u, end
		}
		// A count ends the words, since in "8 threads 900 tps" and "8 threads peak tps" the rate is not its.
		if t := ts.at(j); countNouns.of(t) != "" && (j == from || j <= from+2 && strings.HasSuffix(t.key, "s")) && !ts.is(j+1, ":", "=") {
			if next, _ := ts.unitAt(j + 1); next.quantity != Throughput || strings.HasSuffix(t.key, "s") {
				u = unit{quantity: Count, name: t.key, power: power}
				u.per, end = ts.perAt(j + 1)
				return u, end
			}
		} else if j == i && ts.glued(i) { // an unknown scale
			break
		} else if !t.isWord() && (j == from || !ts.is(j, "/", "-")) {
			break
		}
	}
	return ts.scaleAt(i)
}

// scaleAt reads a letter or a word that no unit follows.
func (ts tokens) scaleAt(i int) (u unit, end int) {
	switch text, power := ts.at(i).text, scales.of(ts.at(i)); {
	case text == "W":
		return unit{quantity: Other, symbol: text}, i + 1
	case power > 0 && !ts.is(i, "g", "mm", "t") && text != "m":
		return unit{power: power}, i + 1
	}
	return unit{}, i
}

// labelUnit returns the unit that a label gives to a bare number: "Requests/sec", "Latency (ms)", "QPS (K)", "Threads".
func labelUnit(label string) (u unit) {
	ts := tokenize(label, 0)
	for i := 0; i < len(ts); i++ {
		next, end := ts.unitAt(i)
		isOwn := ts.at(i-1).isNumber() && !next.isRate() // as in "99% latency" and "1 KB writes"
		// A word such as "second" or "min" is a unit only where a unit is expected.
		isSetOff := ts.is(i-1, "(", "[", "（", "in") || next.symbol == "%" || (i > 0 && end == len(ts) && !ts.is(i, "min", "b", "x", "times"))
		switch {
		case ts.is(i, "s") && ts.glued(i-1) && ts.is(i-2, "cpu", "thread", "core", "socket", "node"): // a plural, as lscpu writes it
			continue
		case next.quantity == "" || isOwn || !next.isRate() && !isSetOff:
			continue
		case next.quantity == Ratio:
			return next // "TPS gain (%)" is no rate
		case u.quantity == "" || ts.is(i-1, "(") && next.quantity != u.quantity:
			if u = next; !ts.at(i - 2).isNumber() {
				u.power += scales.of(ts.at(i - 1))
			}
		}
		i = end - 1
	}
	if last := ts.at(len(ts) - 1); u.quantity == "" && countNouns.of(last) != "" && !strings.ContainsAny(label, "0123456789") {
		u = unit{quantity: Count, name: last.key}
	}
	if u.quantity == "" && periodFirst().MatchString(label) {
		u = unit{quantity: Throughput, symbol: "/s"}
	}
	u.power = cmp.Or(u.power, scaleIn(label))
	return u
}

func scaleIn(label string) int32 {
	m := headerScale().FindStringSubmatch(label)
	switch {
	case m == nil:
		return 0
	case m[3] != "":
		return int32(m[3][0] - '0')
	}
	return cmp.Or(scales.of(token{key: strings.ToLower(m[1] + m[2])}), 3)
}
