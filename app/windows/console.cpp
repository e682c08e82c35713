// swingmap.com. A console does not wait for a program with a window, so it would lose the exit
// status and mix its prompt with the output. It looks for .com before .exe, and waits for this.

#include <windows.h>

#include <cstdio>
#include <string>

int main() {
  std::wstring program(32768, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
  program.replace(program.size() - 3, 3, L"exe");
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                     nullptr, &start, &child) == 0) {
    std::fputs("swingmap: can't start swingmap.exe. Unpack the whole zip into one folder.\n",
               stderr);
    return 1;
  }
  SetConsoleCtrlHandler(nullptr, TRUE);  // Ctrl-C is for the child to answer.
  const UINT code_page = GetConsoleOutputCP();
  WaitForSingleObject(child.hProcess, INFINITE);
  SetConsoleOutputCP(code_page);
  DWORD status = 1;
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
