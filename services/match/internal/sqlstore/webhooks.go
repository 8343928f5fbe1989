package sqlstore

import (
	"context"
	"encoding/json"
	"time"
)

// A Webhook is a message to the studio's backend that is stored with the change that it
// tells of, and kept until it has arrived.
type Webhook struct {
	ID string
	// Body is from notice.Body.
	Body []byte
}

// queueWebhook adds a webhook, unless one with its id is waiting.
func queueWebhook(ctx context.Context, q querier, w Webhook) error {
	var head struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
	}
	if err := json.Unmarshal(w.Body, &head); err != nil {
		return err
	}
	_, err := q.ExecContext(ctx, `INSERT INTO webhooks (id, type, created, body, due) VALUES ($1, $2, $3, $4, 0) ON CONFLICT DO NOTHING`,
		w.ID, head.Type, head.Timestamp.UnixMilli(), w.Body)
	return err
}

// A DueWebhook is one whose turn has come. Its mark has the time of what it tells.
type DueWebhook struct {
	Mark
	Type string
}

// ClaimWebhooks returns at most so many of those that are due, and makes them due again
// at a later time.
func (s *Store) ClaimWebhooks(ctx context.Context, now, until time.Time, most int) ([]DueWebhook, error) {
	return claim(ctx, s, func(w *DueWebhook) []any { return []any{&w.Time, &w.ID, &w.Type} }, `webhooks`, `created, id, type`, now, until, most)
}

// WebhookBody returns nil for a webhook that has arrived.
func (s *Store) WebhookBody(ctx context.Context, id string) ([]byte, error) {
	return one(ctx, s, column[[]byte], `SELECT body FROM webhooks WHERE id = $1`, id)
}

// PostponeWebhook sets when a webhook is due.
func (s *Store) PostponeWebhook(ctx context.Context, id string, until time.Time) error {
	return s.exec(ctx, `UPDATE webhooks SET due = $2 WHERE id = $1`, id, until.UnixMilli())
}

// DeleteWebhook is for one that has arrived.
func (s *Store) DeleteWebhook(ctx context.Context, id string) error {
	return s.exec(ctx, `DELETE FROM webhooks WHERE id = $1`, id)
}
