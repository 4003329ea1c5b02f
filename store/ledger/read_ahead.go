package ledger

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"

	"tombola/lottery"
)

// ReadAhead passes each page to use, and reads the next meanwhile. It stops at the first error of either.
func ReadAhead[Page any](ctx context.Context, pages iter.Seq2[Page, error], use func(Page) error) error {
	group, ctx := errgroup.WithContext(ctx)
	read := make(chan Page, 1)
	group.Go(func() (err error) {
		defer close(read)
		defer lottery.CatchPanic(&err)
		for page, err := range pages {
			if err != nil {
				return err
			}
			select {
			case read <- page:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	group.Go(func() (err error) {
		defer lottery.CatchPanic(&err)
		for page := range read {
			if err := use(page); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}
