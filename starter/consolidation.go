package starter

import "context"

func (c *Client) consolidateIfOverdue(context.Context) error { return nil }
