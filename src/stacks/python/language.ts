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
  readOnlyCheckers: ["mypy", "pyright", "flake8", "pylint"],
  runnerNames: ["pytest", "unittest"],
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
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
  testRunners: () => import("./run_tests.ts"),
};
