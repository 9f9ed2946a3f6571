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
  tests: async () => [(await import("./tests.ts")).go],
  tools: async () => (await import("./stack.ts")).go,
};
