import type { Language } from "../language.ts";

export const python: Language = {
  extensions: [".py", ".pyi"],
  lockfiles: {
    "poetry.lock": "run `poetry add` or `poetry lock`",
    "uv.lock": "run `uv add` or `uv lock`",
    "pdm.lock": "run `pdm add` or `pdm lock`",
    "Pipfile.lock": "run `pipenv install` or `pipenv lock`",
    "pylock.toml": "run `pip lock` or `uv export`",
    "pixi.lock": "run `pixi add` or `pixi lock`",
    "conda-lock.yml": "run `conda-lock`",
  },
  dependencyFolders: [".venv", "venv", "site-packages", ".tox", ".nox", ".pixi"],
  vendorFolders: ["venv"],
  caches: [
    "__pycache__",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    "*.egg-info",
    "*.pyc",
    "*.pyo",
  ],
  checkerPrograms: [
    "mypy",
    "pyright",
    "ruff",
    "flake8",
    "pylint",
    "black",
    "isort",
    "basedpyright",
    "ty",
    "pyrefly",
  ],
  readOnlyCheckers: ["mypy", "pyright", "flake8", "pylint"],
  runnerNames: ["pytest", "unittest"],
  checkerConfig:
    /^(?:\.?(?:mypy\.ini|(?:ruff|ty|pyrefly)\.toml|pylintrc)|\.flake8|pyrightconfig\.json|pytest\.ini)$/,
  manifests: ["pyproject.toml", "setup.cfg", "tox.ini"],
  suppression:
    /(?<=# {0,3})(?:type: ?ignore|noqa|(?:pyright|mypy|ty|pyrefly): ?(?:ignore|basic|disable)|(?:ruff|flake8): ?noqa|pylint: ?(?:disable|skip-file)|nosec)/,
  commands: { ruff: { checks: "check" } },
  packageManagers: ["pip", "pip3", "uv", "uv pip", "poetry"],
  taskRunners: {
    tox: {
      naming: "-e",
      valued: "-c",
      bare: "",
      inert: "-l -a --listenvs --notest",
      fallback: "test",
    },
    nox: { naming: "-s --session", bare: "", inert: "-l --list --install-only", fallback: "test" },
  },
  checkerKinds: { lint: "ruff:check flake8 pylint", types: "mypy pyright ty:check" },
  complaints: { types: /^[1-9]\d* errors?, \d+ warning/, lint: /^\S+\.py:\d+:\d+: / },
  settings: {
    strict:
      "strict\\w{0,30}|disallow_\\w{1,30}|warn_\\w{1,30}|check_untyped_defs|report[A-Z]\\w{1,40}",
    lenient: "ignore_errors|ignore_missing_imports",
    disabling: "ignore_errors|typeCheckingMode",
    modes: "typeCheckingMode|follow_imports",
    ignoring: "disable_error_code|per-file-ignores|extend-ignore",
  },
  tests: async () => [(await import("./tests.ts")).python],
  tools: async () => (await import("./stack.ts")).python,
};
