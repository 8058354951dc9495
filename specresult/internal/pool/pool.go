// Package pool numbers the values that many results share, so that each result
// keeps four bytes which the garbage collector need not follow.
package pool

// Of holds distinct values. The zero value is empty.
type Of[T comparable] struct {
	All     []T // by number
	numbers map[T]int32
	last    int32 // tables are sorted, so a value often repeats the one before
}

// Number returns the number of a value, which it adds if it is new.
func (p *Of[T]) Number(value T) int32 {
	if p.numbers == nil {
		p.numbers = map[T]int32{}
	} else if p.All[p.last] == value {
		return p.last
	}
	n, seen := p.numbers[value]
	if !seen {
		n = int32(len(p.All))
		p.All, p.numbers[value] = append(p.All, value), n
	}
	p.last = n
	return n
}
