package hw

import (
	"math"
	"strconv"
	"strings"
)

// Bytes is an amount of memory or cache. Its units are binary.
type Bytes int64

// Units of [Bytes].
const (
	KiB Bytes = 1 << (10 * (iota + 1))
	MiB
	GiB
	TiB
)

// Capacity is the size of a disk in bytes. Its units are decimal.
type Capacity int64

// Units of [Capacity].
const (
	KB Capacity = 1e3
	MB Capacity = 1e6
	GB Capacity = 1e9
	TB Capacity = 1e12
)

// Frequency is a clock rate in hertz.
type Frequency int64

// Units of [Frequency].
const (
	MHz Frequency = 1e6
	GHz Frequency = 1e9
)

// BitRate is the speed of a link in bits a second.
type BitRate int64

// Units of [BitRate].
const (
	Mbps BitRate = 1e6
	Gbps BitRate = 1e9
)

// String returns a size such as "512 GiB" or "38.5 MiB". It takes the largest
// unit that needs no rounding, so a slip stays visible: "8196 MiB".
func (b Bytes) String() string {
	return format(int64(b), 1024, "B", "KiB", "MiB", "GiB", "TiB", "PiB")
}

// String returns a size such as "600 GB" or "1.92 TB".
func (c Capacity) String() string {
	return format(int64(c), 1000, "B", "kB", "MB", "GB", "TB", "PB")
}

// String returns a rate such as "800 MHz" or "2.25 GHz".
func (f Frequency) String() string {
	return format(int64(f), 1000, "Hz", "kHz", "MHz", "GHz")
}

// String returns a rate such as "25 Gbit/s".
func (r BitRate) String() string {
	return format(int64(r), 1000, "bit/s", "kbit/s", "Mbit/s", "Gbit/s", "Tbit/s")
}

// format prints n to three places at most, in the largest unit that it fills,
// or in the next smaller one if only that is exact.
func format(n, step int64, units ...string) string {
	i, unit := 0, int64(1)
	for i+1 < len(units) && n/unit/step != 0 {
		i, unit = i+1, unit*step
	}
	if n%unit*1000%unit != 0 && n%(unit/step) == 0 {
		i, unit = i-1, unit/step
	}
	digits := strconv.FormatFloat(float64(n)/float64(unit), 'f', 3, 64)
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + " " + units[i]
}

// scale returns value times unit, or 0 if that is negative or too large.
func scale[T ~int64](value float64, unit T) T {
	product := math.Round(value * float64(unit))
	if product < 0 || product >= 1<<62 {
		return 0
	}
	return T(product)
}

// quantity returns the figure at token i in the unit that follows it, or 0.
func quantity[T ~int64](ts tokens, i int, unit func(string) T) T {
	if !ts.number(i) {
		return 0
	}
	return scale(ts[i].value, unit(ts.text(ts.next(i))))
}

// bare reports whether the description is one number and nothing else.
func (ts tokens) bare() bool { return len(ts) == 1 && ts.number(0) }

func memoryUnit(w string) Bytes {
	switch w {
	case "k", "kb", "kib", "kbyte", "kbytes", "kilobytes":
		return KiB
	case "m", "mb", "mib", "mbyte", "mbytes", "megabyte", "megabytes":
		return MiB
	case "g", "gb", "gib", "gbyte", "gbytes", "gigabyte", "gigabytes":
		return GiB
	case "t", "tb", "tib", "tbyte", "tbytes", "terabyte", "terabytes":
		return TiB
	case "pb", "pib":
		return 1024 * TiB
	}
	return 0
}

// capacityUnit has no bare "k", which on a disk is its spindle speed.
func capacityUnit(w string) Capacity {
	switch w {
	case "kb":
		return KB
	case "mb", "mbyte", "mbytes", "megabyte", "megabytes":
		return MB
	case "g", "gb", "gbyte", "gbytes", "gigabyte", "gigabytes":
		return GB
	case "t", "tb", "tbyte", "tbytes", "terabyte", "terabytes":
		return TB
	case "pb":
		return 1000 * TB
	case "kib", "mib", "gib", "tib", "pib":
		return Capacity(memoryUnit(w))
	}
	return 0
}

func frequencyUnit(w string) Frequency {
	switch w {
	case "mhz":
		return MHz
	case "ghz":
		return GHz
	}
	return 0
}

// ParseFrequency reads the first clock rate in s, such as "2.25 GHz". A bare
// number is in unit, and is refused if unit is 0.
func ParseFrequency(s string, unit Frequency) (Frequency, bool) {
	ts := scan(s)
	f := first(ts, func(i int) Frequency { return quantity(ts, i, frequencyUnit) })
	if ts.bare() {
		f = scale(ts[0].value, unit)
	}
	return f, f > 0
}

// first returns the first figure that read finds at a token, or 0.
func first[T ~int64](ts tokens, read func(i int) T) (figure T) {
	for i := 0; i < len(ts) && figure == 0; i++ {
		figure = read(i)
	}
	return figure
}
