// Text that only looks like its language. A formatter may well parse it, and break it.
import type { Folder } from "../folder.ts";

/** As in `index.blade.php` and `values.tmpl.yaml`, or a generator's `{{name}}/setup.py`. */
const TEMPLATE_PATH =
  /\.(blade|ejs|erb|gotmpl|handlebars|hbs|j2|jinja2?|liquid|mustache|njk|tmpl|tpl|twig)(\.(?![jt]sx?$|go$|py$|rs$)\w+)?$|\{\{|\{%/;
/** Languages in which the opening of a tag can be nothing else. */
const MARKUP = /\.(ya?ml|toml|ini|conf|html?|xml|svg|md|markdown|css|scss|less|sql)$/;
const OPENING = /(?<!\$)\{\{|\{%|\{#\s|(?<![#$])\{\$\w+\}|<%|<#\w|<\?(php|=)/;
const MARKDOWN_CODE = /(```|~~~)[^]*?\1|`[^`\n]*`/g;
const COOKIECUTTER = /\{[{%][-\w ]{0,20}\bcookiecutter\./;
/**
 * A whole tag, in a language that has double braces of its own. It is no JSX attribute, Go literal
 * or expression of GitHub Actions.
 */
const TAG =
  /(?<![\w\]})=$])\{\{[-~{]? {0,3}[.$#/>]?[\w.]{1,80}(?:[ |[][^{};\n]{0,200})?\}\}|\{%[^%\n]{1,200}%\}|<%[^%\n]{1,200}%>/g;
const CONFLICT_MARKER = /^\ufeff?(<{7,}|>{7,}|\|{7,})( |\r?$)/m;

/** `file` starts at the root, and lies in `folder`. */
export function isTemplateByPlace(file: string, folder: Folder): boolean {
  return TEMPLATE_PATH.test(file) ||
    folder.lineage().some((each) =>
      each.path.endsWith("/templates") && each.at("..").has("Chart.yaml")
    );
}

/** Components write `{{ }}` in a way that their formatters know. */
const isComponent = (file: string, folder: Folder): boolean =>
  /\.(vue|svelte|astro|component\.(html|ts))$/.test(file) ||
  (/\.(html|ts)$/.test(file) && folder.nearestWith("angular.json") !== undefined);

/** Whether the text alone shows that it is not plain source. */
export function isUnfinishedOrTemplate(text: string, file: string, folder: Folder): boolean {
  if (CONFLICT_MARKER.test(text) || COOKIECUTTER.test(text)) return true;
  // Workflows hand such braces on to other programs, such as Docker.
  if (!MARKUP.test(file) || /^\.github\/.*\.ya?ml$/.test(file) || isComponent(file, folder)) {
    return false;
  }
  return OPENING.test(/\.(md|markdown)$/.test(file) ? text.replace(MARKDOWN_CODE, "") : text);
}

/**
 * What may be tags of a template. In plain source they stand in strings and comments, so a formatter
 * that changes one, or stumbles over it, has met a template.
 */
export function tagsIn(text: string, file: string, folder: Folder): string {
  const tags = text.match(TAG) ?? [];
  return tags.filter((tag) => !(tag.startsWith("{{") && isComponent(file, folder))).join("\n");
}
