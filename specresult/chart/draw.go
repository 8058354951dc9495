// Package chart draws results and analyses, as SVG or PNG.
//
//   - [Curves] draws one quantity against load.
//   - [Runs], [Study] and [History] draw the answers of package runs.
//   - [Peers] draws a result among its peers, and [Trend] a ranking by year.
//
// An absent figure is never drawn as 0. Red and green are kept for a loss or a gain
// that repeated runs have shown. No other package of the module builds gonum/plot.
package chart

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/disclosure/disclosure/internal/plain"
)

// ErrNoData says that there is no figure to draw.
var ErrNoData = errors.New("nothing to draw")

// Format is a kind of image.
type Format string

// The formats.
const (
	// SVG is one element, which may be saved as a file or put into an HTML page. All its text is escaped.
	SVG Format = "svg"
	// PNG is 1,120 pixels wide. Its font has only Latin, Greek, Cyrillic and Hebrew letters.
	PNG Format = "png"
)

// Chart is a finished chart, with its legend.
type Chart struct {
	// Title stands above the chart, and Caption, which says how to read it, below.
	// Both may be changed before it is written.
	Title, Caption string

	plot   *plot.Plot
	height vg.Length // of the plot alone
	y      string    // the name of that axis, which reads better above it
	legend []key
	err    error // why some figure could not be drawn
}

const (
	width      vg.Length = 420
	margin     vg.Length = 6
	lineHeight vg.Length = 12
	dpi                  = 192
)

// Write writes the chart in a format. The same chart always gives the same bytes.
func (c *Chart) Write(w io.Writer, format Format) error {
	if c == nil || c.plot == nil {
		return ErrNoData
	}
	var above, below block
	above.addText(c.Title, style(11, black))
	above.addText(c.y, style(9, grey))
	for _, k := range c.legend {
		below.add("● "+short(k.name, 80), style(9, k.colour), 10)
	}
	below.addText(c.Caption, style(8, grey))
	height := above.end.Y + c.height + below.end.Y + 4*margin
	paint := func(canvas vg.CanvasSizer) {
		all := draw.New(canvas)
		all.SetColor(c.plot.BackgroundColor)
		all.Fill(all.Path())
		c.plot.Draw(draw.Crop(all, margin, -2*margin, below.end.Y+2*margin, -above.end.Y-2*margin))
		above.draw(all, height-margin)
		below.draw(all, below.end.Y+margin)
	}
	switch format {
	case SVG:
		canvas := vgsvg.New(width, height)
		paint(canvas)
		return writeElement(w, canvas)
	case PNG:
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))
		paint(canvas)
		_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
		return err
	}
	return fmt.Errorf("the format is %q: need svg or png", format)
}

// writeElement leaves out the XML prologue, which HTML does not allow, and names
// fonts of the same widths for viewers who lack Liberation Sans.
func writeElement(w io.Writer, canvas *vgsvg.Canvas) error {
	var file strings.Builder
	if _, err := canvas.WriteTo(&file); err != nil {
		return err
	}
	_, element, _ := strings.Cut(file.String(), "<svg")
	const family = `style="font-family:Liberation Sans`
	_, err := io.WriteString(w, "<svg"+strings.ReplaceAll(element, family, family+",Arial,Helvetica,sans-serif"))
	return err
}

// block is lines of text, which gonum/plot does not wrap by itself.
type block struct {
	phrases []phrase
	end     vg.Point // of the last phrase, from the top left
}

type phrase struct {
	text  string
	style text.Style
	at    vg.Point
}

// add puts a phrase and a gap after the last one, or on a new line if it does not fit there.
func (b *block) add(s string, style text.Style, gap vg.Length) {
	if b.end.X == 0 || b.end.X+style.Width(s) > width-2*margin {
		b.end = vg.Point{Y: b.end.Y + lineHeight}
	}
	b.phrases = append(b.phrases, phrase{s, style, b.end})
	b.end.X += style.Width(s) + gap
}

// addText adds a paragraph.
func (b *block) addText(s string, style text.Style) {
	b.end.X = 0
	line := ""
	for _, word := range strings.Fields(short(s, 1000)) {
		if line != "" && style.Width(line+word) > width-2*margin {
			b.add(line, style, width)
			line = ""
		}
		line += word + " "
	}
	b.add(line, style, width)
}

func (b *block) draw(canvas draw.Canvas, top vg.Length) {
	for _, p := range b.phrases {
		canvas.FillText(p.style, vg.Point{X: margin + p.at.X, Y: top - p.at.Y}, strings.TrimSpace(p.text))
	}
}

// short makes text from a report fit, and fit for XML, which has no control characters.
func short(s string, n int) string { return plain.Printable(plain.Shorten(s, n)) }

// A colour is red, green and blue, as in CSS.
type colour uint32

const (
	black colour = 0x1b2430
	grey  colour = 0x555f6b
	faint colour = 0xe8ebef
	white colour = 0xffffff
	blue  colour = 0x006bb3
	amber colour = 0xb87a00
	red   colour = 0xb42318
	green colour = 0x11703f
)

// RGBA implements [color.Color].
func (c colour) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}.RGBA()
}

// key is an entry of the legend.
type key struct {
	name   string
	colour colour
}

// colourOf returns the colour of a name, which it adds to the legend if it is new.
func (c *Chart) colourOf(name string) colour {
	palette := [...]colour{blue, amber, 0x5b4b9e, 0x2fa3c7, 0xc05fa8, black, 0x7a5230, 0x858e99} // no red or green
	i := slices.IndexFunc(c.legend, func(k key) bool { return k.name == name })
	if i < 0 {
		i = len(c.legend)
		c.legend = append(c.legend, key{name, palette[i%len(palette)]})
	}
	return c.legend[i].colour
}

func style(size vg.Length, of colour) text.Style {
	return text.Style{Color: of, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

func newChart(title, x, y string, height vg.Length) *Chart {
	p := plot.New()
	p.X.Label.Text, p.X.Label.Padding = short(x, 90), 5
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Label.TextStyle.Font, a.Label.TextStyle.Color = style(9, grey).Font, grey
		a.Tick.Label.Font, a.Tick.Label.Color = style(9, grey).Font, grey
		a.Color, a.Tick.Color, a.Tick.Length, a.Tick.Marker = grey, grey, 3, plot.TickerFunc(roundTicks)
		a.Padding = 0
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = faint, faint
	p.Add(grid)
	return &Chart{Title: title, plot: p, y: y, height: height}
}

// known returns the points that have both figures.
func (c *Chart) known(points ...plotter.XY) plotter.XYs {
	const largest = 1e15
	return slices.DeleteFunc(slices.Clone(points), func(p plotter.XY) bool {
		size := max(math.Abs(p.X), math.Abs(p.Y))
		if size > largest {
			c.err = fmt.Errorf("a figure of %g is too large to draw", size)
		}
		return !(size <= largest)
	})
}

func (c *Chart) line(of colour, thickness vg.Length, points ...plotter.XY) {
	c.plot.Add(&plotter.Line{XYs: c.known(points...), LineStyle: draw.LineStyle{Color: of, Width: thickness}})
}

func (c *Chart) dashes(of colour, from, to plotter.XY) {
	c.plot.Add(&plotter.Line{XYs: c.known(from, to), LineStyle: draw.LineStyle{Color: of, Width: 0.6, Dashes: []vg.Length{3, 2}}})
}

func (c *Chart) marks(of colour, shape draw.GlyphDrawer, radius vg.Length, points ...plotter.XY) {
	c.plot.Add(&plotter.Scatter{XYs: c.known(points...), GlyphStyle: draw.GlyphStyle{Color: of, Shape: shape, Radius: radius}})
}

// box draws the rectangle between two corners.
func (c *Chart) box(fill, edge colour, a, b plotter.XY) {
	if corners := c.known(a, plotter.XY{X: a.X, Y: b.Y}, b, plotter.XY{X: b.X, Y: a.Y}); len(corners) == 4 {
		c.plot.Add(&plotter.Polygon{XYs: []plotter.XYs{corners}, Color: fill, LineStyle: draw.LineStyle{Color: edge, Width: 0.6}})
	}
}

// label writes a few words to the right of a point.
func (c *Chart) label(of colour, at plotter.XY, s string) {
	centred := style(8, of)
	centred.YAlign = text.YCenter
	c.plot.Add(&plotter.Labels{XYs: c.known(at), Labels: []string{s}, TextStyle: []text.Style{centred}, Offset: vg.Point{X: 3}})
}

// dot draws the i-th value of a row, at a height that keeps it apart from equal ones.
func (c *Chart) dot(of colour, row float64, i int, value float64) {
	c.marks(of, draw.CircleGlyph{}, 2, plotter.XY{X: value, Y: row + 0.5*math.Mod(0.5+float64(i)*math.Phi, 1) - 0.25})
}

// nameRows names the rows at 0, -1, -2 and so on.
func (c *Chart) nameRows(names ...string) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: short(name, 32)})
	}
	c.plot.Y.Tick.Marker, c.plot.Y.Min, c.plot.Y.Max = ticks, 0.5-float64(len(names)), 0.5
}

// fromZero starts the y axis at 0, or makes it logarithmic if its large values would flatten the small.
func (c *Chart) fromZero() {
	const smallest, wide = 1e-9, 30
	y := &c.plot.Y
	if y.Min < smallest || y.Max < wide*y.Min {
		y.Min = min(y.Min, 0)
		return
	}
	y.Scale, y.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
	c.Caption += " The scale is logarithmic."
}

// finish leaves room round the data.
func (c *Chart) finish() (*Chart, error) {
	if c.err != nil {
		return nil, c.err
	}
	for _, a := range []*plot.Axis{&c.plot.X, &c.plot.Y} {
		room := max((a.Max-a.Min)/25, math.Abs(a.Max)*1e-4, 1e-9)
		switch {
		case a.Min > a.Max:
			return nil, fmt.Errorf("%w: no figure is known", ErrNoData)
		case a.Scale == plot.LogScale{}:
			a.Min, a.Max = a.Min/1.3, a.Max*1.3
		case a.Min == 0 && a.Max == 0:
			a.Min, a.Max = -1, 1
		case a.Min == 0:
			a.Max += room
		default:
			a.Min, a.Max = a.Min-room, a.Max+room
		}
	}
	return c, nil
}

// roundTicks marks the multiples of 1, 2 or 5 times a power of ten. Those of gonum/plot are fewer, and have exponents.
func roundTicks(lo, hi float64) (ticks []plot.Tick) {
	const most = 7
	step := math.Pow10(int(math.Floor(math.Log10((hi - lo) / most))))
	for _, factor := range [...]float64{2, 2.5, 2} {
		if (hi-lo)/step > most {
			step *= factor
		}
	}
	for i := int(math.Ceil(lo / step)); float64(i)*step <= hi; i++ {
		ticks = append(ticks, tick(float64(i)*step, hi))
	}
	return ticks
}

func logTicks(lo, hi float64) (ticks []plot.Tick) {
	for e := int(math.Floor(math.Log10(lo))); math.Pow10(e) <= hi; e++ {
		ticks = append(ticks, tick(math.Pow10(e), math.Pow10(e)))
		if hi < 1e4*lo { // too few decades to read the axis by
			ticks = append(ticks, tick(3*math.Pow10(e), math.Pow10(e)))
		}
	}
	return slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < lo || t.Value > hi })
}

// tick labels a value in the unit that suits size.
func tick(value, size float64) plot.Tick {
	unit, suffix := 1.0, ""
	switch {
	case value == 0:
	case size >= 1e6:
		unit, suffix = 1e6, "M"
	case size >= 1e4:
		unit, suffix = 1e3, "k"
	}
	return plot.Tick{Value: value, Label: strconv.FormatFloat(value/unit, 'g', 6, 64) + suffix}
}
