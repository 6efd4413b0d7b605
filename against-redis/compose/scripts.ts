import { Files } from '../../src/lab/deployment/import/files.ts';
import { Budget } from '../../src/lab/deployment/import/containers/budget.ts';
import { Changes, ContainerFiles } from '../../src/lab/deployment/import/containers/file-system.ts';
import { shellAlone } from '../../src/lab/deployment/import/containers/shell-alone.ts';
import { Report } from '../../src/lab/deployment/import/report.ts';
import type { Dialect } from '../../src/lab/deployment/import/shell/system.ts';
import { contentOf, textAt } from '../../src/lab/deployment/import/shell/text.ts';

/** Each is run in an empty folder by both bash and dash, and must print the same when it is followed. */
const FOR_BOTH = String.raw`
a="x  y"; printf '[%s]' $a "$a" '$a' "" $none "$none" a\ b
set -- -p "1 2"; printf '[%s]' "$@" $# "$*"; shift; set -- redis "$@"; printf '[%s]' "$@"
e=; echo @{e:-a} @{e-b} @{n-c} @{n:=d} $n @{n:+e} @{e:+f} @{#n}
f=/a/b.tar.conf; echo @{f#*/} @{f##*/} @{f%.*} @{f%%.*} @{f#x} "@{f%.conf}"
echo "a\nb"; echo -e "c\td"; echo -n e; echo
printf 'port %s\n' 1 2; printf '%s=%d%%\n' a 5; printf '%b' 'x\ny\n'
i=0; while [ $i -lt 3 ]; do i=$((i + 1)); [ $i = 2 ] && continue; echo $((7000 + i * 2)); done
for p in $(seq 7001 7003); do n="$n h:$p"; if [ $p -ge 7002 ]; then break; fi; done; echo $n
case replica-2 in master) echo m;; slave*|replica-[0-9]) echo r;; *) echo o;; esac
if [ -z "$X" -a ! -f x ]; then echo a; elif true; then echo b; fi; false || echo c; true && false || echo d
f() { local v=in; echo "$1 $v"; return 3; }; v=out; f arg; echo $? $v
set -e; false && echo no; if false; then :; fi; ! true; echo a; (exit 2) || echo b; false; echo no
v=1; (v=2); echo $v; v=3 sh -c 'echo $v'; echo $v; export w=4; sh -c 'echo $v$w $0 $1' zero one
printf 'a' > f; echo b >> f; { echo c; echo d; } >> f; cat f; cp f g; mv g h; [ -e g ] || cat h; rm h; [ -f h ]; echo $?
v=1; cat > f <<EOF⏎a $v \$v $(echo x)⏎EOF⏎cat <<'EOF' | tee -a f⏎$v⏎EOF⏎cat f
cat <<-EOF⏎→a⏎→EOF
printf 'q $Q\nport 1\n# x y\n' > f; Q=2; sed -i "s/\$Q/$Q/g; s|^port .*|port 9|" f; sed -e 's/^# \(x\) y/\1 &/' -e '/^q/d' f
printf 'a 1\nb 2\n' > f; sed -E 's/([a-z]+) ([0-9])/\2 \1/' f; sed -n '2p' f; sed '/^a/a new' f; sed '$ c last' f; sed '1i first' f
echo 'm {{H}} @{P} a.b a+b' | sed 's/{{H}}/h/; s/@{P}/p/; s/a\.b/dot/; s/a+b/plus/'; echo abc | sed 's/.*/x/g'
printf 'no end' > f; sed -i 's/no/an/' f; echo ' joined' >> f; cat f
echo '10.0.0.5   db x' | awk '{ print $1 }'; echo a:b:c | awk -F: '{print $NF}'; echo a:b | cut -d: -f2; echo A,b | tr ',' ' '
printf 'a 1\nb 2\nb 3\n' > f; grep -q '^b' f && grep -c b f; grep -v a f | head -n1; grep -oE '[0-9]+' f | tail -1; grep -q z f; echo $?
printf 'a b c\nd e\n' | while read x y; do echo "$y-$x"; done; IFS=,; l=1,2; for i in $l; do echo $i; done
mkdir -p d/e; cd d; echo 1 > e/f; cp -r e g; cat g/f; mkdir e 2>/dev/null || echo there; basename /a/b; dirname /a/b; expr 1 + 2
echo 'v=sourced' > lib; . ./lib; echo $v; eval "w=$v"; echo $w; echo ' a  b ' | xargs; exec echo last; echo no
printf 'a 1 x:7@8\nb 22 y:9@10\n' > f; awk '$2 > 3 && $1 != "a" { split($3, p, "@"); print p[1], NR }' f; awk '{ s += $2 } END { print s, $1 }' f
printf 'a  1\nb 2 3\n' | awk -v p=9 '{ $1 = $1 } NF > 2 { for (i = 2; i <= NF; i++) printf "%s:%d ", $i, p; next }; 1'; echo 'x (1.2) y' | awk -F'[()]' '{ print $2 }'
printf 'k 1/8\nk 2/8\n' | awk '/^k/ { sub(/\/.*/, "", $2); if (n++) print toupper($1) "-" $2; else print substr($0, 3) length($1) }'; seq 3 | awk 'BEGIN { ORS = "," } !/2/ { print $1 * 2 + 1 } $1 == 3 { exit }'
echo a:b:c:d | cut -d: -f2-; echo a:b:c | cut -d: -f1,3; echo abcd | cut -c2-3; echo 'a   b' | tr -s ' '; echo Ab | tr a-z A-Z; seq 4 | tail -n +3
printf 'n10\nn9\nn9\n' > f; sort -V f; sort -u f; printf '10\n9\n' | sort -rn | paste -sd,; uniq f | wc -l; echo a b | wc -w; echo 'inet 1.2/8' | grep -oP 'inet \K[\d.]+'
seq -f 'h:70%02g' -s ' ' 1 3; seq 3 -1 2; seq 2 | xargs -I{} echo n{}:1; seq 3 | xargs -n2 echo x; : | xargs -r echo no; printf '%-3s|%03d|%2s\n' a 7 b
echo n{1..3}; [ a == a ] 2>/dev/null && echo equal
`;
const FOR_BASH = String.raw`
a=(x "y z"); a+=(w); a[3]=v; printf '[%s]' "@{a[@]}" @{#a[@]} "@{a[1]}" "@{a[*]}"; for i in "@{!a[@]}"; do echo @{a[$i]}; done
v=a-b-c; echo @{v/-/+} @{v//-/+} @{v^^}; n=v; echo @{!n}; s=x; s+=y; echo $s
[[ node-3 == node-* && ! -z a ]] && echo a; [[ n12 =~ ^n([0-9]+)$ ]] && echo @{BASH_REMATCH[1]}; [[ a == "*" ]] || echo b
for ((i = 0; i < 3; i++)); do ((n += i)); done; echo $n h:700{1..2} {a,b}.conf; IFS=, read -ra p <<< "1,2"; echo @{p[1]}
`;

/** In the lists above, `@{` stands for the shell's dollar and brace, and `⏎` and `→` for a line end and a tab. */
function scriptsIn(list: string, dialect: Dialect): [Dialect, string][] {
  const lines = list.trim().split('\n');
  return lines.map((line) => [
    dialect,
    line.replaceAll('@{', '${').replaceAll('⏎', '\n').replaceAll('→', '\t'),
  ]);
}

export const SCRIPTS = [
  ...scriptsIn(FOR_BOTH, 'dash'),
  ...scriptsIn(FOR_BOTH, 'bash'),
  ...scriptsIn(FOR_BASH, 'bash'),
];

/** What the importer takes a script to print. */
export function followedOutput(dialect: Dialect, script: string): string {
  const files = new ContainerFiles(new Files([], new Report()), new Changes());
  const shell = shellAlone(files, new Budget(), { dialect, folder: '/tmp' });
  const streams = { input: undefined, output: [] };
  shell.untilExit(() => shell.follow(textAt({ file: '' }, script), streams));
  return contentOf(streams.output);
}
