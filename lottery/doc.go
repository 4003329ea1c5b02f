// Package lottery holds the words of the product: a campaign's definition and
// its validation, schedules, stock, outcomes and errors. It does no I/O.
package lottery
