import type { Language } from "../language.ts";

export const go: Language = {
  extensions: [".go"],
  lockfiles: {
    "go.sum": "run `go get` or `go mod tidy`",
    "go.work.sum": "run `go work sync`",
    "Gopkg.lock": "run `dep ensure`",
    "glide.lock": "run `glide update`",
  },
  vendorFolders: ["vendor"],
  checkerPrograms: ["gofmt", "golangci-lint"],
  checkerConfig: /^\.golangci\.\w+$/,
  suppression: /(?<=\/\/ {0,3})(?:nolint|lint:ignore)/,
  commands: {
    go: { looks: "doc list version", checks: "test build vet" },
    "golangci-lint": { checks: "run" },
  },
  installCommands: ["go get", "go mod tidy", "go mod download"],
  checkerKinds: { lint: "golangci-lint:run staticcheck go:vet", build: "go:build" },
  complaints: { lint: /^[1-9]\d* issues:$|^\S+\.go:\d+:\d+: /, build: /^\S+\.go:\d+:\d+: / },
  tests: async () => [(await import("./tests.ts")).go],
  tools: async () => (await import("./stack.ts")).go,
};
