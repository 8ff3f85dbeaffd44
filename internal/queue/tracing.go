package queue

import (
	"context"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/opentelemetry"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// traceWith makes a client, and the workers on it, send a span for each workflow and
// activity, if OpenTelemetry's variables name an endpoint. flush sends the last ones.
func traceWith(ctx context.Context, options *client.Options) (flush func(), err error) {
	if os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT")+os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") == "" ||
		strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return func() {}, nil
	}
	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "sutradhar")), resource.WithFromEnv())
	if err != nil {
		return nil, fault.New(fault.Invalid, "read OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, fault.New(fault.Invalid, "read the OTEL_EXPORTER_OTLP settings: %w", err)
	}
	provider := trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(service))
	tracing, err := opentelemetry.NewTracingInterceptor(opentelemetry.TracerOptions{Tracer: provider.Tracer("sutradhar"), AllowInvalidParentSpans: true})
	if err != nil {
		return nil, err
	}
	options.Interceptors = append(options.Interceptors, tracing)
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			slog.Warn("the last traces were not sent", "error", err)
		}
	}, nil
}
