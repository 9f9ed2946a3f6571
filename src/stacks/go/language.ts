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
  commands: {
    go: { looks: "doc list version", checks: "test build vet" },
    "golangci-lint": { checks: "run" },
  },
  installCommands: ["go get", "go mod tidy", "go mod download"],
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
  testRunners: () => import("./run_tests.ts"),
};
