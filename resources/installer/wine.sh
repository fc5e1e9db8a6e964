#!/usr/bin/env bash
# Builds and tries the Windows version under Wine. Needs uv, micromamba, and Debian's wine wine64 nsis
# gcc-mingw-w64-x86-64-win32 xvfb xauth openbox xdotool imagemagick fonts-noto-cjk.
#
#   wine.sh                 all of the following, in turn
#   wine.sh build           the installer, into dist/
#   wine.sh try             installs, uses and uninstalls that
#   wine.sh suite [ARG...]  the tests, with Windows Python; the arguments go to pytest
#   wine.sh timings         start-up and a cell edit, beside those of the Linux build in dist/nbdesk
set -euo pipefail
case "${1:-}" in
  build | try | timings) screen=1366x768 ;;
  # Some tests want a desktop's window, and Windows keeps a window within its screen.
  suite) screen=1920x1080 ;;
  *) for part in build try suite timings; do bash "$0" $part; done; exit ;;
esac
[ -n "${UNDER_XVFB:-}" ] || exec env UNDER_XVFB=1 xvfb-run -a -s "-screen 0 ${screen}x24" bash "$0" "$@"
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build/wine
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase,mscms=n,b;mscoree,mshtml=;winemenubuilder.exe=" LC_ALL=C.UTF-8
system=$WINEPREFIX/drive_c/windows/system32
site=$work/python/Lib/site-packages
openbox 2>/dev/null &
trap 'wineserver -k || true' EXIT
# Python under Wine needs pipes for its standard streams.
windows() { wine "$@" </dev/null 2>&1 | cat; }
python() { WINEPATH=$(winepath -w "$work/python/Library/bin") windows "$work/python/python.exe" "$@"; }

# Wine 8 lacks four things that Windows 10 has. They go into the prefix, never into the installer.
prepare() {
  micromamba create -qy -p "$work/python" --platform win-64 -c conda-forge python=3.11
  micromamba create -qy -p "$work/missing" --platform win-64 -c conda-forge icu ucrt
  wineboot -i && wine winecfg -v win10 && wineserver -w
  cp "$work/missing/ucrtbase.dll" "$work"/missing/Library/bin/icu{uc,dt}[0-9]*.dll "$system"
  local cc=(x86_64-w64-mingw32-gcc -shared) icu
  cat > "$work/random.c" <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
C
  "${cc[@]}" -o "$system/bcryptprimitives.dll" "$work/random.c" -ladvapi32
  icu=$(basename "$system"/icuuc[0-9]*.dll .dll)
  { echo EXPORTS; x86_64-w64-mingw32-objdump -p "$system/$icu.dll" |
      sed -nE "s/^\s*\[ *[0-9]+\] (u\w+)_${icu#icuuc}$/\1 = $icu.\1_${icu#icuuc}/p"; } > "$work/icu.def"
  "${cc[@]}" -o "$system/icuuc.dll" "$work/icu.def"
  cp /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc "$WINEPREFIX/drive_c/windows/Fonts/"
}

stub_colour_management() {
  x86_64-w64-mingw32-objdump -p "$site"/PySide6/{Qt6Gui.dll,plugins/platforms/qwindows.dll} |
    awk '/DLL Name:/ { own = tolower($3) == "mscms.dll" } own && NF == 3 && $2 ~ /^[0-9]+$/ { print $3 }' | sort -u |
    sed 's/.*/__declspec(dllexport) long &(void) { return 0x80004001; }/' > "$work/colour.c"
  x86_64-w64-mingw32-gcc -shared -o "$system/mscms.dll" "$work/colour.c"
}

install_packages() {
  mkdir -p "$work" "$root/dist"
  [ -f "$system/icuuc.dll" ] || prepare
  cd "$root"
  uv export -q --frozen -o "$work/requirements.txt" >/dev/null
  uv pip install -q --python-version 3.11 --python-platform x86_64-pc-windows-msvc --target "$site" -r "$work/requirements.txt"
  stub_colour_management
}

build() {
  install_packages
  # A copy of the sources, so that the Linux build in dist/ is left alone.
  rm -rf "$work/source" && mkdir "$work/source" && cp -r nbdesk resources build.spec "$work/source"
  cd "$work/source"
  python -m PyInstaller --noconfirm --log-level=WARN build.spec
  if find dist | grep -iE '/(ucrtbase|icu[a-z0-9]*|bcryptprimitives|mscms)\.dll'; then exit 1; fi
  python3 resources/installer/build.py --package-only
  rm -f "$root"/dist/*-setup.exe && mv dist/*-setup.exe "$root/dist"
}

home="$WINEPREFIX/drive_c/程序 文件/nbdesk"
# The path is passed as two words because NSIS takes it without quotes.
install() { wine "$root"/dist/*-setup.exe /S '/D=C:\程序' '文件\nbdesk'; }
registry() { wine reg query "HKCU\\Software\\Classes\\$1" 2>/dev/null; }
cli() { windows "$home/nbdesk-cli.exe" "$@"; }
# A search fails if any window closes while it looks, so it is repeated.
window() { timeout 90 sh -c 'until xdotool search --onlyvisible --name "$0"; do sleep 1; done' "$1.*nbdesk" | head -1; }
become() { wine winecfg -v "$1" && wineserver -w; }

try_installing() {
  rm -rf "$home"
  become win81
  install || true
  become win10
  test ! -e "$home"
  install
  touch "$home/_internal/from-an-older-version"
  install
  test ! -e "$home/_internal/from-an-older-version"
  registry '.xlsx\OpenWithProgids' | grep -a nbdesk.sheet
  find "$WINEPREFIX/drive_c/users" -path '*Start Menu*' -name nbdesk.lnk | grep .
}

try_commands() {
  cp "$root/resources/samples/melons.zh_CN.csv" 西瓜.csv
  cp "$root/resources/samples/messages.zh_CN.csv" 短信.csv
  cp "$root/resources/samples/apples.en.csv" 苹果.csv
  local melon=(--item 瓜蒂=脱落 --item 形状=圆形 --item 颜色=青色)
  cli export 西瓜.csv --data -o 西瓜.xlsx
  cli classify 西瓜.xlsx "${melon[@]}" | grep '瓜熟.*4/45 > 1/160'
  cli classify 短信.csv --item 内容=免费领取大奖 --json | grep -F '"chosen": "\u5783\u573e"'
  cli export 西瓜.xlsx "${melon[@]}" -o '我的 项目.nbdesk'
  cli classify '我的 项目.nbdesk' "${melon[@]}" | grep '4/45 > 1/160'
  cli export '我的 项目.nbdesk' -o 解题.pdf
  test -s 解题.pdf
  cli evaluate 苹果.csv --tune | grep 'Right on about'
}

try_windows() {
  # Wine's shell ignores per-user file types, so the registered command is checked and then run by hand.
  registry 'nbdesk.project\shell\open\command' | grep -a 'nbdesk.exe" "%1"'
  # Two files, as when they are dropped on the icon. The workbook is read by a child of the windowed program.
  windows start nbdesk.exe 西瓜.xlsx '我的 项目.nbdesk' &
  window .xlsx >/dev/null
  local id X Y WIDTH HEIGHT WINDOW SCREEN
  id=$(window .nbdesk)
  xdotool windowactivate --sync "$id"
  sleep 3
  import -window root "$root/dist/windows-under-wine.png"
  eval "$(xdotool getwindowgeometry --shell "$id")"
  test "$WIDTH" -le 1366 -a "$HEIGHT" -le 768
  wineserver -k && wineserver -w
}

try() {
  try_installing
  cd "$home"
  try_commands
  try_windows
  cd "$root"
  wine "$home/uninstall.exe" /S && wineserver -w
  test ! -e "$home/nbdesk.exe" -a ! -e "$home/_internal" -a -f "$home/我的 项目.nbdesk"
  if registry .nbdesk; then exit 1; fi
  rm -r "$home"
  echo "The installer works under Wine; its window is in dist/windows-under-wine.png"
}

# One test at a time: the windows of several would take the keyboard from each other.
suite() {
  install_packages
  local harmless='PerMonitorVersion2|EnableNonClientDpiScaling|fromIccProfile|precise timer'
  PYTHONPATH=$(winepath -w "$root") python -m pytest -p no:cacheprovider -o "qt_log_ignore=$harmless" "$@"
}

timings() {
  cd "$root"
  echo Linux
  uv run python -m tests.benchmarks.desktop start dist/nbdesk/nbdesk
  QT_QPA_PLATFORM=xcb uv run python -m tests.benchmarks.desktop edit
  echo Wine
  # Windows is running before a program starts, and so should Wine be.
  wineserver -p && wineboot
  uv run python -m tests.benchmarks.desktop start wine "$work/source/dist/nbdesk/nbdesk.exe"
  # Wine hands on a variable of Qt's only under a name that begins with WINE.
  WINEQT_QPA_PLATFORM=windows PYTHONPATH=$(winepath -w "$root") python -m tests.benchmarks.desktop edit
}

"$@"
