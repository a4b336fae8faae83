package store

import (
	"context"
	"strconv"
	"time"
)

// Quota is an allowance for one period.
type Quota struct {
	Name  string
	Limit int
	Ends  time.Time
}

// Take uses up amount if that keeps within the limit, and reports whether it
// did. The check and the write are one statement, so no race can overshoot.
func (s Store) Take(ctx context.Context, quota Quota, amount int) (bool, error) {
	row, err := s.row(ctx, `
		INSERT INTO quotas (ends, name, used) SELECT ?1, ?2, ?3 WHERE ?3 <= ?4
		ON CONFLICT (ends, name) DO UPDATE SET used = used + ?3 WHERE used + ?3 <= ?4
		RETURNING used = ?3`,
		quota.Ends.Unix(), quota.Name, amount, quota.Limit)
	if row == nil {
		return false, err
	}
	if isFirstUse := row[0] == "1"; isFirstUse {
		// The hour's grace keeps a row for requests that began in its period.
		_, err = s.row(ctx, `DELETE FROM quotas WHERE ends < ?1`, time.Now().Add(-time.Hour).Unix())
	}
	return true, err
}

// GiveBack undoes a Take.
func (s Store) GiveBack(ctx context.Context, quota Quota, amount int) error {
	_, err := s.row(ctx, `UPDATE quotas SET used = used - ?3 WHERE ends = ?1 AND name = ?2`, quota.Ends.Unix(), quota.Name, amount)
	return err
}

// Used returns how much of quota is taken.
func (s Store) Used(ctx context.Context, quota Quota) (int, error) {
	row, err := s.row(ctx, `SELECT used FROM quotas WHERE ends = ?1 AND name = ?2`, quota.Ends.Unix(), quota.Name)
	if row == nil {
		return 0, err
	}
	return strconv.Atoi(row[0])
}
