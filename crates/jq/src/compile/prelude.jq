# gojq's built-in functions that are not native, each after those that it calls.
# An expression is compiled with only the ones that it reaches.

def not: if . then false else true end;
def select(condition): if condition then . else empty end;
def error(message): message | error;
def halt_error: halt;
def halt_error(code): halt;
def env: {};
def map(f): [.[] | f];

# Streams
def limit($count; f): _take($count; f);
def skip($count; f): _skip($count; f);
def first(f): _take(1; f);
def last(f): reduce f as $output ([]; [$output]) as $last | if $last == [] then empty else $last[0] as $output | $output end;
def nth($index; f): first(_skip($index; f));
def first: .[0];
def last: .[-1];
def nth($index): .[$index];
def isempty(f): [first(f)] == [];
def range($from; $to; $step): _range($from; $to; $step);
def range($from; $to): _range($from; $to; 1);
def range($to): _range(0; $to; 1);
def recurse: ..;
def recurse(f): def down: ., (f | down); down;
def recurse(f; condition): recurse(f | select(condition));
def repeat(f): def again: f, again; again;
def while(condition; next): def go: select(condition) | ., (next | go); go;
def until(condition; next): def go: if condition then . else next | go end; go;
def any(f; condition): isempty(f | select(condition)) | not;
def any(condition): any(.[]; condition);
def any: any(.[]; .);
def all(f; condition): isempty(f | select(condition | not));
def all(condition): all(.[]; condition);
def all: all(.[]; .);
def IN(f): . as $wanted | any(f; . == $wanted);
def IN(source; f): any(source | IN(f); .);
def in(collection): . as $key | collection | has($key);

# Types
def nulls: select(. == null);
def values: select(. != null);
def booleans: select(type == "boolean");
def numbers: select(type == "number");
def strings: select(type == "string");
def arrays: select(type == "array");
def objects: select(type == "object");
def iterables: select(. >= []);
def scalars: select(. < []);
def finites: select(isfinite);
def normals: select(isnormal);

# Paths. The rewrite turns `=` and `|=` into `_assign` and `_update`.
def del(f): delpaths([path(f)]);
def paths: path(.[]? | ..);
def paths(condition): path(.[]? | .. | select(condition));
def pick(f): . as $whole | reduce path(f) as $path (null; setpath($path; $whole | getpath($path)));
def _assign(target; $new): reduce path(target) as $path (.; setpath($path; $new));
def _update(target; f):
  reduce path(target) as $path ({value: ., gone: []};
    [first(.value | getpath($path) | f)] as $new
    | if $new == [] then {value, gone: (.gone + [$path])} else {value: (.value | setpath($path; $new[0])), gone} end)
  | .gone as $gone | .value | delpaths($gone);
def map_values(f): _update(.[]; f);
def walk(f): _walk(f);

# Collections
def add(f): [f] | add;
def to_entries: [keys[] as $key | {key: $key, value: .[$key]}];
def from_entries: map({(.key // .Key // .name // .Name): (if has("value") then .value else .Value end)}) | add // {};
def with_entries(f): to_entries | map(f) | from_entries;
def group_by(f): _groups(map([f]));
def sort_by(f): [group_by(f)[][]];
def unique_by(f): [group_by(f)[][0]];
def min_by(f): group_by(f)[0][0] as $least | $least;
def max_by(f): group_by(f)[-1][-1] as $most | $most;
def sort: sort_by(.);
def unique: unique_by(.);
def min: min_by(.);
def max: max_by(.);
def flatten: flatten(infinite);
def inside($whole): . as $part | $whole | contains($part);
def index($wanted): indices($wanted)[0] as $at | $at;
def rindex($wanted): indices($wanted)[-1] as $at | $at;
def transpose: . as $rows | [range(map(length) | max // 0) as $column | $rows | map(.[$column])];
def combinations: if length == 0 then [] else .[0][] as $head | [$head] + (.[1:] | combinations) end;
def combinations($count): [limit($count; repeat(.))] | combinations;
def INDEX(f; key): [f | {(key | tostring): .}] | add // {};
def INDEX(key): INDEX(.[]; key);
def JOIN($index; f; key; joined): f | [., $index[key]] | joined;
def JOIN($index; f; key): JOIN($index; f; key; .);
def JOIN($index; key): [JOIN($index; .[]; key)];

# Strings
def trimstr($affix): ltrimstr($affix) | rtrimstr($affix);
def test($pattern): test($pattern; null);
def match($pattern; $flags): _matches($pattern; $flags) as $all | range($all | length) as $at | $all[$at] as $one | $one;
def match($pattern): match($pattern; null);
def _named: [.captures[] | select(.name) | {(.name): .string}] | add // {};
def capture($pattern; $flags): match($pattern; $flags) | _named;
def capture($pattern): capture($pattern; null);
def scan($pattern; $flags): (match($pattern; $flags + "g") | if .captures == [] then .string else [.captures[].string] end) as $one | $one;
def scan($pattern): scan($pattern; null);
def _between($matches): [range(($matches | length) + 1) as $at
  | .[(if $at == 0 then 0 else $matches[$at - 1] | .offset + .length end):$matches[$at].offset]];
def split($pattern; $flags): _between(_matches($pattern; $flags + "g"));
def splits($pattern; $flags): split($pattern; $flags)[] as $part | $part;
def splits($pattern): splits($pattern; null);
def sub($pattern; replacement; $flags):
  _matches($pattern; $flags) as $matches
  | if $matches == [] then . else
      _between($matches) as $kept
      | ([$matches[] | [_named | replacement]] | transpose[]) as $new
      | [$kept[0], (range($new | length) as $at | $new[$at], $kept[$at + 1])] | add
    end;
def sub($pattern; replacement): sub($pattern; replacement; null);
def gsub($pattern; replacement; $flags): sub($pattern; replacement; $flags + "g");
def gsub($pattern; replacement): sub($pattern; replacement; "g");
def @text: tostring;
def @json: tojson;
def @base64: format("base64");
def @base64d: format("base64d");
def @uri: format("uri");
def @urid: format("urid");
def @html: format("html");
def @csv: format("csv");
def @tsv: format("tsv");
def @sh: format("sh");
