FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
COPY policies policies
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X github.com/cattleguard/cattleguard/internal/cli.version=$VERSION" -o /out/cattleguard ./cmd/check

# CI systems need a shell in the image, and Alpine brings the public CAs too.
FROM alpine:3.22
COPY --from=build /out/cattleguard /usr/local/bin/cattleguard
WORKDIR /workspace
ENTRYPOINT ["cattleguard"]
CMD ["--help"]
