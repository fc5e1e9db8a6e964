#!/usr/bin/env bash
# Builds the Windows installer under Wine, then installs, uses and uninstalls it. Needs uv,
# micromamba, and Debian's wine wine64 nsis gcc-mingw-w64-x86-64-win32 xvfb xdotool imagemagick.
# With --try-only, it tries the installer that is already in dist/.
set -euo pipefail
[ -n "${UNDER_XVFB:-}" ] || exec env UNDER_XVFB=1 xvfb-run -a -s "-screen 0 1366x768x24" bash "$0" "$@"
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build/wine
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase,mscms=n,b;mscoree,mshtml=;winemenubuilder.exe=" LC_ALL=C.UTF-8
system=$WINEPREFIX/drive_c/windows/system32
trap 'wineserver -k || true' EXIT
# Python under Wine needs pipes for its standard streams.
windows() { wine "$@" </dev/null 2>&1 | cat; }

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

build() {
  mkdir -p "$work" "$root/dist"
  [ -f "$system/icuuc.dll" ] || prepare
  site=$work/python/Lib/site-packages
  cd "$root"
  uv export -q --frozen --no-emit-project --no-default-groups --group build -o "$work/requirements.txt" >/dev/null
  uv pip install -q --python-version 3.11 --python-platform x86_64-pc-windows-msvc --target "$site" -r "$work/requirements.txt"
  stub_colour_management

  # A copy of the sources, so that the Linux build in dist/ is left alone.
  rm -rf "$work/source" && mkdir "$work/source" && cp -r nbdesk resources build.spec "$work/source"
  cd "$work/source"
  WINEPATH=$(winepath -w "$work/python/Library/bin") windows "$work/python/python.exe" -m PyInstaller --noconfirm --log-level=WARN build.spec
  if find dist | grep -iE '/(ucrtbase|icu[a-z0-9]*|bcryptprimitives|mscms)\.dll'; then exit 1; fi
  python3 resources/installer/build.py --package-only
  rm -f "$root"/dist/*-setup.exe && mv dist/*-setup.exe "$root/dist"
}

[ "${1:-}" = --try-only ] || build
setup=$(echo "$root"/dist/*-setup.exe)

echo "Trying the installer"
home="$WINEPREFIX/drive_c/程序 文件/nbdesk"
# The path is passed as two words because NSIS takes it without quotes.
install() { wine "$setup" /S '/D=C:\程序' '文件\nbdesk'; }
registry() { wine reg query "HKCU\\Software\\Classes\\$1" 2>/dev/null; }
cli() { windows "$home/nbdesk-cli.exe" "$@"; }
install
touch "$home/_internal/from-an-older-version"
install
test ! -e "$home/_internal/from-an-older-version"
registry '.xlsx\OpenWithProgids' | grep -a nbdesk.sheet
find "$WINEPREFIX/drive_c/users" -path '*Start Menu*' -name nbdesk.lnk | grep .
cd "$home"
cp "$root/resources/samples/melons.zh_CN.csv" 西瓜.csv
cp "$root/resources/samples/messages.zh_CN.csv" 短信.csv
melon=(--item 瓜蒂=脱落 --item 形状=圆形 --item 颜色=青色)
cli export 西瓜.csv --data -o 西瓜.xlsx
cli classify 西瓜.xlsx "${melon[@]}" | grep '瓜熟.*4/45 > 1/160'
cli classify 短信.csv --item 内容=免费领取大奖 --json | grep '"chosen": "垃圾"'
cli export 西瓜.xlsx "${melon[@]}" -o '我的 项目.nbdesk'
cli classify '我的 项目.nbdesk' "${melon[@]}" | grep '4/45 > 1/160'
cli export '我的 项目.nbdesk' -o 解题.pdf
test -s 解题.pdf
cp "$root/resources/samples/apples.en.csv" 苹果.csv
cli evaluate 苹果.csv --tune | grep 'Right on about'
# Wine's shell ignores per-user file types, so the registered command is checked and then run by hand.
registry 'nbdesk.project\shell\open\command' | grep -a 'nbdesk.exe" "%1"'
windows nbdesk.exe '我的 项目.nbdesk' &
timeout 60 xdotool search --sync --name '.nbdesk.*nbdesk' >/dev/null
sleep 3
import -window root "$root/dist/windows-under-wine.png"
cd "$root"
wineserver -k && wineserver -w
wine "$home/uninstall.exe" /S && wineserver -w
test ! -e "$home/nbdesk.exe" -a ! -e "$home/_internal" -a -f "$home/我的 项目.nbdesk"
if registry .nbdesk; then exit 1; fi
rm -r "$home"
echo "$setup works under Wine; its window is in dist/windows-under-wine.png"
