package main

import (
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// QueueResult is a result of a made-up message-queue benchmark. It embeds the
// common Report, and keeps its own fields under "details".
type QueueResult struct {
	specresult.Report
	Details struct {
		Messages specresult.Number `json:"messages"`
		Seconds  specresult.Number `json:"seconds"`
	} `json:"details"`
}

var queueReport = form.Report[*QueueResult]{
	Kind: "queuebench", Name: "queuebench", Title: "# queuebench",
	Metrics: []specresult.Metric{{Name: "rate", Unit: "messages/s", Better: specresult.Higher}},
	New:     func() specresult.Result { return new(QueueResult) },
	Several: true, // runs may be appended to one log
	Head: form.Section[*QueueResult]{Fields: form.Fields[*QueueResult]{
		{Label: "machine", As: form.Model},
		{Label: "processors", As: form.Counts},
		{Label: "memory", As: form.Memory},
		{Label: "messages", Set: func(r *QueueResult, v form.Value) { r.Details.Messages = v.Figure() }},
		{Label: "seconds", Set: func(r *QueueResult, v form.Value) { r.Details.Seconds = v.Figure() }},
		{Label: "rate", As: form.Score},
	}},
}

// Validate runs the format's own rule, and the shared ones.
func (r *QueueResult) Validate() specresult.Findings {
	return specresult.Check(r, append(specresult.Rules(), rateRule)...)
}

var rateRule = specresult.NewRule("queuebench/rate", "The rate is the messages over the seconds.", "Arithmetic.",
	func(r *QueueResult) specresult.Findings {
		// The seconds were rounded, so the rate is known only within an interval.
		want := r.Details.Messages.Exact().Div(r.Details.Seconds.Interval())
		switch rate, ok := r.Metric("rate"); {
		case !ok || !want.Known():
			return form.Skip("the rate, the messages or the seconds are not stated")
		case !want.Overlaps(rate.Value.Interval()):
			return specresult.Findings{specresult.Failf("the rate is %v, but its figures give %v", rate.Value, want).At(r.Source.Field("metrics.rate"))}
		}
		return specresult.Findings{specresult.Passf("the rate follows from its figures")}
	})
