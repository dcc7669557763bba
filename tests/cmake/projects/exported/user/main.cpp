bool is_a_gpu(const char* name);
void start();

int main() {
  start();
  return is_a_gpu("T4") ? 0 : 2;
}
