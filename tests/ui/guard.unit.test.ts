import assert from "node:assert/strict";
import { pitfallsOf } from "../../src/ui/pitfalls.ts";

const CASES = {
  "clipped-child": [
    `const accept = "image/*";\n<div className="overflow-hidden"><p className="absolute" /></div>`,
    `<Table row={() => <div className="overflow-hidden"><p className="absolute" /></div>} />`,
    `<div className="relative overflow-hidden"><p>Don't</p><span className="absolute -top-2" /></div>`,
    `<div className={cn("overflow-hidden", a > b && "x")}>Hi<b><i className="md:fixed">a</i></b></div>`,
    `<div style={{ overflow: "hidden" }}>{a ? <ul style={{ position: "absolute" }} /> : null}</div>`,
    `<div className="overflow-hidden"><div className="fixed inset-0">Modal</div></div>`,
    `<div className="overflow-hidden"><p className="pointer-events-none absolute bottom-full" /></div>`,
    `const box = "overflow-hidden";\n<div className={box}><p className="absolute -top-8" /></div>`,
    `<Box sx={{ overflow: "hidden" }}><Box sx={{ position: "absolute", top: -8 }} /></Box>`,
  ],
  "dropdown-without-portal": [
    `<div>{showSuggestions && items.length > 0 && <div className="absolute w-full" />}</div>`,
    `<div><ul className={cn("absolute top-full", !open && "hidden")} /></div>`,
    `<div className="group"><ul className="absolute hidden group-hover:block" /></div>`,
    `<div>{open && <div style={{ position: "absolute", top: 40 }} />}</div>`,
    `<div>{open && <div className={styles.dropdown} />}</div>`,
    `<div>{isOpen && (\n<ul className="absolute mt-1"><li /></ul>)}</div>`,
    `<div><div role="listbox" className="absolute" /></div>`,
  ],
  "range-check-on-change": [
    `const change = (e) => setAge(Math.max(18, +e.target.value))\nreturn <input onChange={change} />`,
    `change = (e) => { if (e.target.value < 10) return; };\n<input onChange={this.change} />`,
    `<input onChange={(e) => { const n = +e.target.value; setAge(n < 10 ? 10 : n); }} />`,
    `<input onChange={(e) => { const n = Number(e.target.value); if (n >= 10 && n <= 99) setAge(n); }} />`,
    `<input onChange={(e) => setAge(Math.max(18, +e.target.value))} />`,
    `function change(e: Event) { if (e.target.value < MIN) return; set(e.target.value); }\n<input onChange={change} />`,
  ],
  "nothing": [
    `<div>{open && <p className="dropdown-item bg-popover" />}</div>`,
    `<div>{openIssues > 0 && <span className="absolute -top-1 z-10" />}</div>`,
    `<nav className="main-menu fixed top-0 w-full" />`,
    `const change = (e) => save(e.target.value)\nconst blur = () => { if (n < 10) return; }\n<input onChange={change} />`,
    `<input onChange={(e) => { const v = e.target.value; setAge(v); setLow(+v < 10 ? 1 : 0); }} />`,
    `<div className="overflow-hidden"><div className="absolute left-0 top-0 h-full" /></div>`,
    `<div className="overflow-hidden"><p className="absolute inset-x-0 bottom-0">Caption</p></div>`,
    `<div className="overflow-hidden"><Icon className="absolute top-1/2 -translate-y-1/2" /></div>`,
    `<div className="overflow-hidden"><a className="after:absolute [&>svg]:absolute" /></div>`,
    `<div className="overflow-hidden"><p className={place === "fixed" ? "a" : "b"} /></div>`,
    `const menu = <ul role="menu" className="absolute" />;\nreturn createPortal(menu, root);`,
    `<div>{showError && <p className="absolute mt-1" />}</div>`,
    `<div>{menuOpen && <div className="fixed inset-0" onClick={close} />}</div>`,
    `<div>{isOpen && <button className="absolute right-2 top-2" />}</div>`,
    `<input onChange={(e) => { setText(e.target.value); if (+e.target.value >= 10) onCommit(); }} />`,
    `<textarea onChange={(e) => { setText(e.target.value); setRows(Math.max(2, lines)); }} />`,
    `<><div className="overflow-hidden" /><span className="absolute" /></>`,
    `<div><div className="overflow-hidden">a</div><span className="absolute" /></div>`,
    `<div className="overflow-hidden"><img className="absolute inset-0" /></div>`,
    `<div className="overflow-hidden">{createPortal(<ul role="menu" className="fixed" />, document.body)}</div>`,
    `<div className="overflow-hidden"><Menu.Portal><div className="absolute" /></Menu.Portal></div>`,
    `// <div className="overflow-hidden"><i className="absolute" /></div>\nconst a = useState<string>("");`,
    `<div>{isOpen && <ul className="mt-1" />}</div>`,
    `<input onChange={(e) => setAge(e.target.value)} onBlur={() => { if (age < 10) setAge(10); }} />`,
    `<input onChange={(e) => { if (e.target.value.length <= 20) setName(e.target.value); }} />`,
    `<input onChange={(e) => { setAge(e.target.value); if (+e.target.value < 18) setError("Low"); }} />`,
    `<input type="range" onChange={(e) => setLevel(Math.min(9, +e.target.value))} />`,
  ],
};

for (const [rule, sources] of Object.entries(CASES)) {
  Deno.test(`JSX that shows ${rule}`, () => {
    for (const source of sources) {
      const expected = rule === "nothing" ? [] : [rule];
      assert.deepEqual(pitfallsOf(source).map((pitfall) => pitfall.rule), expected, source);
    }
  });
}
