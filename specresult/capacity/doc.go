// Package capacity estimates what servers draw, sizes a fleet for a load, and plans a refresh.
//
// [NewModel] makes a power model from a result's own measurements. An [Index] lends
// SPECpower's to results that have none. [Size] says how many of each server carry a load,
// and [Index.Refresh] what replacing a fleet saves.
//
// A result that [specresult.Screen] leaves out is never used.
package capacity
