// Swap the sources that Python reads at start-up for bytecode, which only Pyodide's Python can
// write. Given a folder that holds Pyodide in package/ and NumPy in site/.
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/package/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/fetched", folder);
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.append("/fetched/site")
import ast, dataclasses, gzip, hashlib, html, json, statistics, threading, unicodedata, uuid, zipfile
import numpy.ma, numpy.random, numpy.typing
import importlib.util, marshal, pathlib

used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

def bytecode(source, name):
    code = compile(source, name, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + bytes([1] + [0] * 11) + marshal.dumps(code)

for path in list(pathlib.Path("/fetched/site").rglob("*.py")):
    if str(path) in used:
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), path.name))
        path.unlink()

library = next(path for path in sys.path if path.endswith(".zip"))
with zipfile.ZipFile(library) as old, zipfile.ZipFile("/fetched/package/python_stdlib.zip", "w") as new:
    for name in old.namelist():
        if f"{library}/{name}" in used:
            new.writestr(zipfile.ZipInfo(name + "c"), bytecode(old.read(name), name))
        else:
            new.writestr(zipfile.ZipInfo(name), old.read(name))
`);
