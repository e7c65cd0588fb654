// Policy fields to text and back, for the code that is generated from a space's parameters.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace cubtune::support {

// "name=value,..." after a mark, made while compiling, so that the engine can read it out of any build.
struct description {
    char text[4096]{};
    int length = 0;

    // Up to the end of the text, or to one of the characters that end a name in a signature.
    __host__ __device__ constexpr void add(const char *more) {
        while (*more != '\0' && *more != ';' && *more != ']')
            text[length++] = *more++;
    }

    __host__ __device__ constexpr void add_number(int64_t number) {
        if (number < 0)
            add("-");
        number = number < 0 ? -number : number;
        int64_t unit = 1;
        while (unit <= number / 10)
            unit *= 10;
        for (; unit > 0; unit /= 10)
            text[length++] = static_cast<char>('0' + number / unit % 10);
    }

    // The compiler spells out the value: "... [with auto Value = cub::LOAD_LDG]".
    template <auto Value>
    __host__ __device__ constexpr void add_enumerator() {
        const char *name = __PRETTY_FUNCTION__;
        while (*name != '=')
            name++;
        for (const char *c = name; *c != ';' && *c != ']'; c++)
            name = *c == ':' || *c == ' ' ? c + 1 : name;
        add(name);
    }

    template <auto Value>
    __host__ __device__ constexpr void add_field(const char *name) {
        add(name);
        add("=");
        if constexpr (std::is_enum_v<decltype(Value)>)
            add_enumerator<Value>();
        else
            add_number(static_cast<int64_t>(Value));
        add(",");
    }
};

template <class Field>
void set_field(Field &field, int64_t value) {
    field = static_cast<Field>(value);
}

template <class Field>
void set_field(Field &field, int64_t position, std::initializer_list<Field> enumerators) {
    field = enumerators.begin()[position];
}

} // namespace cubtune::support
