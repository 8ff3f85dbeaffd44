FROM --platform=$BUILDPLATFORM golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /sutradhar .

# Alpine has the CA certificates, and a wget for health checks. The image has no
# Postgres or Temporal: set SUTRADHAR_DATABASE_URL and SUTRADHAR_TEMPORAL_ADDRESS.
FROM alpine:3.23
RUN adduser -D -u 10001 -h /data sutradhar
COPY --from=build /sutradhar /usr/local/bin/sutradhar
USER 10001
WORKDIR /data
ENV SUTRADHAR_HOME=/data
EXPOSE 8484
ENTRYPOINT ["sutradhar"]
CMD ["worker"]
