package store

import (
	"slices"

	"weft/model"
)

// addRemoteLosses waits for the rows in which values can be lost, and adds the losses that are not counted yet.
func (a *Access) addRemoteLosses(losses []model.Loss) ([]model.Loss, error) {
	for _, t := range a.remotes {
		worst := map[string]model.Loss{}
		for _, s := range t.streams {
			found, err := a.lossesIn(t, s)
			if err != nil {
				return nil, err
			}
			// Two readings of one table meet the same values.
			for _, loss := range found {
				if loss.Count > worst[loss.Column].Count {
					worst[loss.Column] = loss
				}
			}
		}
		for i, column := range t.columns {
			if loss, isLost := worst[column.Name]; isLost && !slices.Contains(t.counted, i) {
				loss.Source = t.title()
				losses = addLosses(losses, loss)
				t.counted = append(t.counted, i)
			}
		}
	}
	return losses, nil
}

func (a *Access) lossesIn(t *remoteTable, s *stream) ([]model.Loss, error) {
	rounded, err := a.roundedIn(s.arrival)
	// A database that weft has a dialect for prints every value.
	if err != nil || a.On(t.at).Computes() {
		return rounded, err
	}
	if err := s.rows.Wait(a.ctx); err != nil {
		return nil, err
	}
	return addLosses(rounded, s.lost...), nil
}
