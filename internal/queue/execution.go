package queue

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Execution is the latest workflow under an id. It is zero when Temporal has none.
type Execution struct {
	Status   enums.WorkflowExecutionStatus
	Ours     bool // it is on one of this installation's task queues
	ClosedAt time.Time
}

// Running reports whether the workflow is open.
func (e Execution) Running() bool {
	return e.Status == enums.WORKFLOW_EXECUTION_STATUS_RUNNING || e.Status == enums.WORKFLOW_EXECUTION_STATUS_PAUSED
}

// Describe returns the latest workflow under an id.
func (c *Client) Describe(ctx context.Context, id string) (Execution, error) {
	described, err := c.DescribeWorkflow(ctx, id, "")
	if IsNotFound(err) {
		return Execution{}, nil
	}
	if err != nil {
		return Execution{}, fault.New(fault.Unavailable, "ask Temporal about %s: %w", id, err)
	}
	info := described.RawResponse.GetWorkflowExecutionInfo()
	return Execution{Status: info.GetStatus(), Ours: NamesOf(info.GetTaskQueue()) == c.Names, ClosedAt: info.GetCloseTime().AsTime()}, nil
}

// Served reports whether some worker answers for a workflow.
func (c *Client) Served(ctx context.Context, id string) bool {
	const patience = 7 * time.Second // the server gives the last worker five before it asks another
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := c.QueryWorkflow(ctx, id, "", client.QueryTypeStackTrace)
	return err == nil
}

// Terminate ends a workflow at once, if it is running.
func (c *Client) Terminate(ctx context.Context, id, reason string) error {
	if err := c.TerminateWorkflow(ctx, id, "", reason); !IsNotFound(err) {
		return err
	}
	return nil
}

// IsNotFound reports whether Temporal has no such workflow or schedule.
func IsNotFound(err error) bool {
	_, ok := errors.AsType[*serviceerror.NotFound](err)
	return ok
}
