package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/words"
)

func (a *app) captionCommand() *cobra.Command {
	var selection ingest.ImageSelection
	var all, yes bool
	cmd := &cobra.Command{
		Use:     "caption [ASSET...]",
		Short:   "Have the vision model describe selected images, for search",
		Example: "  sutradhar caption card-17 card-18\n  sutradhar caption --occasion pongal --locale ta",
		RunE: a.writing(func(ctx context.Context, s *session, args []string) error {
			if selection.IDs = args; len(args) == 0 && selection.Filter.IsEmpty() && !all {
				return fault.New(fault.Invalid, "select the images: give asset ids, a filter such as --occasion, or --all")
			}
			plan, err := s.PlanCaptions(ctx, selection)
			if err != nil {
				return err
			}
			for _, image := range plan.Left {
				a.note("Leaving out %s: %s.", image.AssetID, image.Problem)
			}
			if len(plan.Images) == 0 {
				return fault.New(fault.Invalid, "that selects no readable image without a caption")
			}
			if err := a.agree(ctx, yes, "This sends %s to the model %s", words.Count(len(plan.Images), "image"), plan.Model); err != nil {
				return err
			}
			job, err := s.Caption(ctx, plan)
			if err != nil {
				return a.abandon(ctx, s, job.ID, err)
			}
			return a.emit(job, func() { a.printJobs(s, job) })
		}),
	}
	filterFlags(cmd, &selection.Filter)
	cmd.Flags().BoolVar(&all, "all", false, "every image that has no caption")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask before sending")
	return cmd
}
